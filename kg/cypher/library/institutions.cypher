// Which institutions publish most on a concept and those under it?
WITH null AS concept  // a name in quotes; null takes the most used concept
CALL (concept) {
  MATCH (c:Concept) WHERE concept IS NULL OR c.id = concept OR toLower(c.name) = toLower(concept)
  RETURN c ORDER BY COUNT { (c)<-[:HAS_SUBJECT|TAGGED]-() } DESC, c.id LIMIT 1
}
MATCH (c)<-[:BROADER|CHILD_OF*0..30]-(under)
WITH DISTINCT c, under
MATCH (under)<-[:HAS_SUBJECT|TAGGED]-(p)
WITH DISTINCT c, p
// The addresses on the paper itself: an author's other affiliations do not count.
MATCH (p)-[:WRITTEN_AT]->(i)
WITH c, i, count(p) AS papers
RETURN c.name AS concept, i.name AS institution, papers
ORDER BY papers DESC, institution LIMIT 25
