// Each `other` concept on the papers `own`, but for the ids in `relatives`, with the papers `shared`.
// Its `association` is the standard deviations by which they exceed three times what chance would give.
CALL (own, relatives) {
  UNWIND own AS p
  MATCH (p)-[:HAS_SUBJECT|TAGGED]->(other)
  WITH other, count(DISTINCT p) AS shared, count(*) AS links
  WHERE other.deprecated IS NULL AND NOT other.id IN relatives AND (shared > 1 OR size(own) <= 3)
  // A degree costs nothing to read, but counts a paper twice if it has both a subject and a tag.
  WITH other, shared, links, COUNT { (other)<-[:HAS_SUBJECT]-() } AS subjects, COUNT { (other)<-[:TAGGED]-() } AS tags
  UNWIND [1.0 * (subjects + tags) * shared / links, subjects, tags] AS papers
  WITH other, shared, max(papers) AS papers
  WITH other, shared, 1.0 * papers * size(own) / COUNT { (:Paper) } AS expected WHERE shared >= 1.2 * expected
  RETURN other, shared, shared / expected AS lift, (shared - 3 * expected) / sqrt(expected + 1) AS association
}
