// The concepts that most papers are about: those that their titles name, not just an indexer's routine headings.
MATCH (c:Concept) WHERE c.seed_level IS NULL AND c.deprecated IS NULL
WITH c, COUNT { (c)<-[:HAS_SUBJECT|TAGGED]-() } AS edges WHERE edges > 0
ORDER BY edges DESC, c.id LIMIT 10 * $limit
CALL (c) {
  MATCH (c)<-[:HAS_SUBJECT|TAGGED]-(p)
  WITH DISTINCT p, toLower(c.name) AS name
  RETURN count(p) AS papers, count(CASE WHEN toLower(p.title) CONTAINS name THEN 1 END) AS named
}
WITH c, papers ORDER BY named * (1.0 * named / papers) DESC, papers DESC, c.id LIMIT $limit
RETURN c.id AS id, c.name AS name
