// The papers tagged with each concept, and their scores.
MATCH (c:Concept) WHERE EXISTS { (c)<-[:TAGGED]-() }
CALL (c) {
  MATCH (c)<-[tag:TAGGED]-(p)
  RETURN collect(id(p)) AS papers, collect(tag.score) AS weights
}
RETURN c.id AS target, papers, weights
