// The records of the papers that have these ids, and how many papers there are.
UNWIND $ids AS id
CALL (id) { MATCH (p:Paper {id: id}) RETURN p UNION MATCH (:Alias {id: id})-[:NAMES]->(p) RETURN p }
RETURN id, p._claims AS records, COUNT { (:Paper) } AS corpus_size
