// Where is work on a concept published, and how much of each venue does it fill?
WITH null AS concept  // a name in quotes; null takes the most used concept
CALL (concept) {
  MATCH (c:Concept) WHERE concept IS NULL OR c.id = concept OR toLower(c.name) = toLower(concept)
  RETURN c ORDER BY COUNT { (c)<-[:HAS_SUBJECT|TAGGED]-() } DESC, c.id LIMIT 1
}
MATCH (c)<-[:BROADER|CHILD_OF*0..30]-(under)
WITH DISTINCT c, under
MATCH (under)<-[:HAS_SUBJECT|TAGGED]-(p)
WITH DISTINCT c, p
MATCH (p)-[:PUBLISHED_IN]->(v)
WITH c, v, count(p) AS papers
RETURN c.name AS concept, v.name AS venue, papers,
       round(1.0 * papers / COUNT { (v)<-[:PUBLISHED_IN]-() }, 3) AS share_of_venue
ORDER BY papers DESC, venue LIMIT 25
