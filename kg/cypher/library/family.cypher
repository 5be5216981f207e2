// Where does a concept stand? Draws its ancestors and its children in Browser.
WITH null AS concept  // a name in quotes; null takes the most used concept
// include analysis/chosen_concept
CALL (c) {
  MATCH path = (c)-[:BROADER|CHILD_OF*1..8]->() RETURN path LIMIT 50
  UNION
  MATCH path = (c)<-[:BROADER|CHILD_OF]-() RETURN path LIMIT 25
}
RETURN path
