// Adds and deletes the edges to cited papers and works. A row has the id of a `paper`, or the properties of a `work`.
UNWIND $rows AS row
CALL (row) {
  MATCH (cited:Paper {id: row.paper}) USING INDEX cited:Paper(id) RETURN cited
  UNION ALL
  UNWIND row.work AS work MERGE (cited:Work {id: work.id}) SET cited = work RETURN cited
}
CALL (row, cited) {
  UNWIND row.dropped AS id
  MATCH (p:Paper {id: id})-[edge:CITES|REFERS_TO]->(cited) USING INDEX p:Paper(id)
  DELETE edge
}
UNWIND row.added AS id
MATCH (p:Paper {id: id}) USING INDEX p:Paper(id)
FOREACH (_ IN CASE WHEN row.paper IS NOT NULL THEN [1] END | CREATE (p)-[:CITES]->(cited))
FOREACH (_ IN CASE WHEN row.paper IS NULL THEN [1] END | CREATE (p)-[:REFERS_TO]->(cited))
