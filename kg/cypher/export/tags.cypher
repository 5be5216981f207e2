// Each paper's tags, best first. The papers come in the index's order, so the server sorts none.
MATCH (p:Paper) USING INDEX p:Paper(id) WHERE p.id IS NOT NULL
WITH p ORDER BY p.id
WHERE COUNT { (p)-[:TAGGED]->() } > 0
RETURN p.id AS paper, COLLECT {
  MATCH (p)-[tag:TAGGED]->(c) RETURN [c.id, tag.score] ORDER BY tag.score DESC, c.id
} AS tags
ORDER BY paper
