// The concept `c` whose id or name is `concept`, or else the most used.
CALL (concept) {
  MATCH (c:Concept) WHERE concept IS NULL OR c.id = concept OR toLower(c.name) = toLower(concept)
  RETURN c ORDER BY COUNT { (c)<-[:HAS_SUBJECT|TAGGED]-() } DESC, c.id LIMIT 1
}
