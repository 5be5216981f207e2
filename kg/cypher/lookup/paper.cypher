// The paper that has one of these ids, as its own or as an alias.
UNWIND $ids AS id
CALL (id) {
  MATCH (p:Paper {id: id}) RETURN p
  UNION
  MATCH (:Alias {id: id})-[:NAMES]->(p:Paper) RETURN p
}
RETURN p.id AS id, p.title AS title
