// Which concepts are related to a concept, as `kg show` lists them? A lift of 1 is what chance would give.
WITH null AS concept  // a name in quotes; null takes the most used concept with none under it
CALL (concept) {
  MATCH (c:Concept) WHERE concept IS NULL OR c.id = concept OR toLower(c.name) = toLower(concept)
  RETURN c ORDER BY EXISTS { (c)<-[:BROADER|CHILD_OF]-() }, COUNT { (c)<-[:HAS_SUBJECT|TAGGED]-() } DESC, c.id LIMIT 1
}
WITH c, COLLECT { MATCH (c)<-[:BROADER|CHILD_OF*0..30]-(under) RETURN DISTINCT under } AS family
WITH c, COLLECT { UNWIND family AS under MATCH (under)<-[:HAS_SUBJECT|TAGGED]-(p) RETURN DISTINCT p } AS own,
     [under IN family | under.id] + [(c)-[:BROADER|CHILD_OF]->(parent) | parent.id] AS relatives
// include analysis/association
WITH c, other, shared, lift ORDER BY association DESC, other.id LIMIT 25
RETURN c.name AS concept, other.name AS companion, shared, round(lift, 2) AS lift
