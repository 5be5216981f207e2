// These authors, and those that a correction named when they were last joined.
CALL () {
  UNWIND $ids AS id MATCH (a:Author {id: id}) RETURN a
  UNION
  MATCH (a:Author) WHERE a._open RETURN a
}
RETURN a.id AS id, COUNT { (a)-[:WROTE]->() } AS papers
