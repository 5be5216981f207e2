// What the papers of an author, a venue or a concept's $family are about, who wrote them, and where and when.
CALL () {
  MATCH (n:Author {id: $author}) RETURN n, [(n)-[:WROTE]->(p) | p] AS own
  UNION ALL
  MATCH (n:Venue {id: $venue}) RETURN n, [(n)<-[:PUBLISHED_IN]-(p) | p] AS own
  UNION ALL
  MATCH (n:Concept {id: $concept})
  RETURN n, COLLECT { UNWIND $family AS id MATCH (:Concept {id: id})<-[:HAS_SUBJECT|TAGGED]-(p) RETURN DISTINCT p } AS own
}
RETURN n.id AS id, coalesce(n.name, n.id) AS name, n.orcid AS orcid, n.kind AS kind, size(own) AS paper_count,
       COLLECT { MATCH (n)-[:AFFILIATED_WITH]->(i) RETURN i.name ORDER BY i.name } AS institutions,
       COLLECT {
         UNWIND own AS p
         WITH p.year AS year, count(*) AS papers WHERE year IS NOT NULL
         RETURN [year, papers] ORDER BY year
       } AS years,
       COLLECT {
         UNWIND CASE WHEN $concept IS NULL THEN own END AS p
         WITH p, coalesce(p.cited_by, COUNT { (p)<-[:CITES]-() }) AS citations ORDER BY citations DESC, p.id LIMIT $limit
         RETURN {id: p.id, name: coalesce(p.title, '[no title]'),
                 detail: coalesce(toString(p.year) + ', ', '') + 'cited by ' + toString(citations)}
       } AS papers,
       COLLECT {
         UNWIND CASE WHEN $concept IS NULL THEN own END AS p
         MATCH (p)-[:HAS_SUBJECT|TAGGED]->(c)
         WITH c.id AS id, count(DISTINCT p) AS papers
         RETURN [id, papers] ORDER BY papers DESC, id LIMIT 20 * $limit
       } AS concepts,
       COLLECT {
         UNWIND own AS p
         MATCH (p)<-[:WROTE]-(a) WHERE a <> n
         WITH a, count(*) AS papers ORDER BY papers DESC, a.name, a.id LIMIT $limit
         RETURN {id: a.id, name: coalesce(a.name, a.id), score: papers}
       } AS authors,
       COLLECT {
         UNWIND own AS p
         MATCH (p)-[:PUBLISHED_IN]->(v) WHERE v <> n
         WITH v, count(*) AS papers ORDER BY papers DESC, v.name, v.id LIMIT $limit
         RETURN {id: v.id, name: coalesce(v.name, v.id), score: papers}
       } AS venues
