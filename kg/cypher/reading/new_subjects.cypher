// For each record, given as a list of its ids: its paper's tags that are not its subjects, best first.
UNWIND $records AS record
CALL (record) {
  UNWIND record.ids AS id
  CALL (id) {
    MATCH (p:Paper {id: id}) RETURN p
    UNION
    MATCH (:Alias {id: id})-[:NAMES]->(p:Paper) RETURN p
  }
  RETURN p LIMIT 1
}
RETURN record.number AS number, COLLECT {
  MATCH (p)-[tag:TAGGED]->(c)
  WHERE NOT EXISTS { (p)-[:HAS_SUBJECT]->(given) WHERE given = c OR given.merged_into = c.id }
  RETURN [c.id, tag.score] ORDER BY tag.score DESC, c.id
} AS tags
