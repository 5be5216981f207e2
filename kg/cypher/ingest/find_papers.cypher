// The claims of the papers and fragments that share an id or a title key with new records.
CALL () {
  UNWIND $ids AS id MATCH (p:Paper {id: id}) RETURN p
  UNION
  UNWIND $ids AS id MATCH (p:Fragment {id: id}) RETURN p
  UNION
  UNWIND $ids AS id MATCH (:Alias {id: id})-[:NAMES]->(p) RETURN p
  UNION
  UNWIND $title_keys AS key MATCH (p:Paper {_title_key: key}) RETURN p
}
RETURN p.id AS id, p._claims AS claims, p._digest AS digest ORDER BY id
