// The tags of some papers that are not their subjects, best first.
UNWIND $ids AS id
MATCH (p:Paper {id: id})
RETURN id, COLLECT {
  MATCH (p)-[tag:TAGGED]->(c) WHERE c.deprecated IS NULL AND NOT EXISTS { (p)-[:HAS_SUBJECT]->(c) }
  RETURN [c.id, tag.score] ORDER BY tag.score DESC, c.id
} AS tags
