// The papers that have one of these ids.
CALL () {
  UNWIND $ids AS id MATCH (p:Paper {id: id}) RETURN p
  UNION
  UNWIND $ids AS id MATCH (:Alias {id: id})-[:NAMES]->(p) RETURN p
}
// include entities/paper_authors
