// Which papers, on any subject, does the work on a concept cite most?
WITH null AS concept  // a name in quotes; null takes the most used concept
CALL (concept) {
  MATCH (c:Concept) WHERE concept IS NULL OR c.id = concept OR toLower(c.name) = toLower(concept)
  RETURN c ORDER BY COUNT { (c)<-[:HAS_SUBJECT|TAGGED]-() } DESC, c.id LIMIT 1
}
MATCH (c)<-[:BROADER|CHILD_OF*0..30]-(under)
WITH DISTINCT c, under
MATCH (under)<-[:HAS_SUBJECT|TAGGED]-(p)
WITH DISTINCT c, p
MATCH (p)-[:CITES]->(cited)
WITH c, cited, count(p) AS citing_papers
RETURN c.name AS concept, cited.title AS title, cited.year AS year, citing_papers
ORDER BY citing_papers DESC, year, title LIMIT 25
