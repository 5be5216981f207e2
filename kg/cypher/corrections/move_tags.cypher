// Moves the tags of merged concepts to their targets, drops those of rejected ones, and renews Paper.tags.
MATCH (c:Concept)<-[tag:TAGGED]-(p:Paper) WHERE c.id IN $ids
CALL (c, tag, p) {
  MATCH (target:Concept {id: c.merged_into}) WHERE target.rejected IS NULL
  MERGE (p)-[moved:TAGGED]->(target)
  SET moved.score = CASE WHEN moved.score > tag.score THEN moved.score ELSE tag.score END
}
FOREACH (_ IN CASE WHEN c.rejected OR c.merged_into IS NOT NULL THEN [1] ELSE [] END | DELETE tag)
WITH DISTINCT p
SET p.tags = COLLECT { MATCH (p)-[t:TAGGED]->(each) RETURN each.name ORDER BY t.score DESC, each.id }
