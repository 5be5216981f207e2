// What the papers of an author, a venue or a concept's $family are about, who wrote them, and where and when.
// Each part finds the papers anew: Neo4j would charge a list of them to every row that it sorts.
CALL () {
  MATCH (n:Author {id: $author}) RETURN n
  UNION ALL
  MATCH (n:Venue {id: $venue}) RETURN n
  UNION ALL
  MATCH (n:Concept {id: $concept}) RETURN n
}
RETURN n.id AS id, coalesce(n.name, n.id) AS name, n.orcid AS orcid, n.kind AS kind,
       COLLECT { MATCH (n)-[:AFFILIATED_WITH]->(i) RETURN i.name ORDER BY i.name } AS institutions,
       COLLECT {
         CALL (n) {
           MATCH (n)-[:WROTE|PUBLISHED_IN]-(p) RETURN p
           UNION UNWIND $family AS id MATCH (:Concept {id: id})<-[:HAS_SUBJECT|TAGGED]-(p) RETURN p
         }
         WITH p.year AS year, count(*) AS papers
         RETURN [year, papers] ORDER BY year
       } AS years,
       COLLECT {
         MATCH (n)-[:WROTE|PUBLISHED_IN]-(p)
         WITH p, coalesce(p.cited_by, COUNT { (p)<-[:CITES]-() }) AS citations ORDER BY citations DESC, p.id LIMIT $limit
         RETURN {id: p.id, name: coalesce(p.title, '[no title]'),
                 detail: coalesce(toString(p.year) + ', ', '') + 'cited by ' + toString(citations)}
       } AS papers,
       COLLECT {
         MATCH (n)-[:WROTE|PUBLISHED_IN]-(p)
         MATCH (p)-[:HAS_SUBJECT|TAGGED]->(c)
         WITH c.id AS id, count(DISTINCT p) AS papers
         RETURN [id, papers] ORDER BY papers DESC, id LIMIT 20 * $limit
       } AS concepts,
       COLLECT {
         CALL (n) {
           MATCH (n)-[:WROTE|PUBLISHED_IN]-(p) RETURN p
           UNION UNWIND $family AS id MATCH (:Concept {id: id})<-[:HAS_SUBJECT|TAGGED]-(p) RETURN p
         }
         MATCH (p)<-[:WROTE]-(a) WHERE a <> n
         WITH a, count(*) AS papers ORDER BY papers DESC, a.name, a.id LIMIT $limit
         RETURN {id: a.id, name: coalesce(a.name, a.id), score: papers}
       } AS authors,
       COLLECT {
         CALL (n) {
           MATCH (n)-[:WROTE|PUBLISHED_IN]-(p) RETURN p
           UNION UNWIND $family AS id MATCH (:Concept {id: id})<-[:HAS_SUBJECT|TAGGED]-(p) RETURN p
         }
         MATCH (p)-[:PUBLISHED_IN]->(v) WHERE v <> n
         WITH v, count(*) AS papers ORDER BY papers DESC, v.name, v.id LIMIT $limit
         RETURN {id: v.id, name: coalesce(v.name, v.id), score: papers}
       } AS venues
