// Who has written most on a concept and those under it, and how often are they cited?
WITH null AS concept  // a name in quotes; null takes the most used concept
CALL (concept) {
  MATCH (c:Concept) WHERE concept IS NULL OR c.id = concept OR toLower(c.name) = toLower(concept)
  RETURN c ORDER BY COUNT { (c)<-[:HAS_SUBJECT|TAGGED]-() } DESC, c.id LIMIT 1
}
MATCH (c)<-[:BROADER|CHILD_OF*0..30]-(under)
WITH DISTINCT c, under
MATCH (under)<-[:HAS_SUBJECT|TAGGED]-(p)
WITH DISTINCT c, p
WITH c, p, // include analysis/citations
AS cited
MATCH (a:Author)-[:WROTE]->(p)
WITH c, a, count(p) AS papers, CASE WHEN count(cited) > 0 THEN sum(cited) END AS citations,
     min(p.year) AS first_year, max(p.year) AS last_year
RETURN c.name AS concept, a.name AS author, papers, citations, first_year, last_year
ORDER BY papers DESC, coalesce(citations, -1) DESC, author LIMIT 25
