// Where does a concept stand? Draws its ancestors and its children in Browser.
WITH null AS concept  // a name in quotes; null takes the most used concept
CALL (concept) {
  MATCH (c:Concept) WHERE concept IS NULL OR c.id = concept OR toLower(c.name) = toLower(concept)
  RETURN c ORDER BY COUNT { (c)<-[:HAS_SUBJECT|TAGGED]-() } DESC, c.id LIMIT 1
}
CALL (c) {
  MATCH path = (c)-[:BROADER|CHILD_OF*1..8]->() RETURN path LIMIT 50
  UNION
  MATCH path = (c)<-[:BROADER|CHILD_OF]-() RETURN path LIMIT 25
}
RETURN path
