// With whom does an author write, and on what?
WITH null AS author  // a name or part of one, in quotes; null takes the most prolific author
CALL (author) {
  MATCH (a:Author) WHERE author IS NULL OR a.id = author OR toLower(a.name) CONTAINS toLower(author)
  RETURN a ORDER BY COUNT { (a)-[:WROTE]->() } DESC, a.id LIMIT 1
}
MATCH (a)-[:WROTE]->(p)<-[:WROTE]-(partner)
WITH a, partner, collect(p) AS joint ORDER BY size(joint) DESC, partner.name LIMIT 25
RETURN a.name AS author, partner.name AS coauthor, size(joint) AS papers, COLLECT {
  UNWIND joint AS p
  MATCH (p)-[:HAS_SUBJECT|TAGGED]->(c)
  WITH c, count(DISTINCT p) AS papers
  RETURN c.name ORDER BY papers DESC, c.name LIMIT 3
} AS concepts
