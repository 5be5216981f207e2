// Each paper's tags, best first.
MATCH (p:Paper) WHERE EXISTS { (p)-[:TAGGED]->() }
RETURN p.id AS paper, COLLECT {
  MATCH (p)-[tag:TAGGED]->(c) RETURN [c.id, tag.score] ORDER BY tag.score DESC, c.id
} AS tags
ORDER BY paper
