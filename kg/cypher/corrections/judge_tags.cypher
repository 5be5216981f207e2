// Writes accepted tags with a score of 1, deletes rejected ones, and renews Paper.tags.
UNWIND $rows AS row
MATCH (p:Paper {id: row.paper}), (c:Concept {id: row.concept})
MERGE (p)-[tag:TAGGED]->(c)
SET tag.score = 1.0
FOREACH (_ IN CASE WHEN row.accepted THEN [] ELSE [1] END | DELETE tag)
WITH DISTINCT p
SET p.tags = COLLECT { MATCH (p)-[t:TAGGED]->(each) RETURN each.name ORDER BY t.score DESC, each.id }
