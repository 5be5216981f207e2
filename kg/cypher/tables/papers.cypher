// Every paper.
MATCH (p:Paper)
RETURN p.id AS id, p.title AS title, p.year AS year, p.type AS type, p.doi AS doi,
       coalesce(p.cited_by, COUNT { (p)<-[:CITES]-() }) AS citations, CASE WHEN $abstracts THEN p.abstract END AS abstract
