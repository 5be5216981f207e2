// Marks papers as reviewed or not. A reviewed one keeps only its accepted tags.
UNWIND $rows AS row
MATCH (p:Paper {id: row.paper})
SET p.reviewed = CASE WHEN row.finished THEN true END
WITH p, row WHERE row.finished
CALL (p, row) { MATCH (p)-[tag:TAGGED]->(c) WHERE NOT c.id IN row.accepted DELETE tag }
SET p.tags = COLLECT { MATCH (p)-[t:TAGGED]->(each) RETURN each.name ORDER BY t.score DESC, each.id }
