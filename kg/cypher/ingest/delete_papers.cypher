// Deletes papers that were merged into another, or that no file speaks of any more.
UNWIND $ids AS id
MATCH (p:Paper {id: id}) USING INDEX p:Paper(id) DETACH DELETE p
