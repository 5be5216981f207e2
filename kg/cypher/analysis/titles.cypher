// The title, year and DOI of some papers.
UNWIND $ids AS id
MATCH (p:Paper {id: id})
RETURN p.id AS id, coalesce(p.title, '[no title]') AS title, p.year AS year, p.doi AS doi,
       head(COLLECT { MATCH (a)-[wrote:WROTE]->(p) RETURN a.name ORDER BY wrote.position LIMIT 1 }) AS author
