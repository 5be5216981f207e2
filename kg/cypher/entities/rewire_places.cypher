// Gives papers these institutions and venues in place of those that they have.
UNWIND $rows AS row
MATCH (p:Paper {id: row.id}) USING INDEX p:Paper(id)
CALL (p) { MATCH (p)-[old:WRITTEN_AT|PUBLISHED_IN]->() DELETE old }
CALL (p, row) {
  UNWIND row.institutions AS id
  MATCH (i:Institution {id: id}) USING INDEX i:Institution(id)
  CREATE (p)-[:WRITTEN_AT]->(i)
}
CALL (p, row) {
  UNWIND row.venues AS id
  MATCH (v:Venue {id: id}) USING INDEX v:Venue(id)
  CREATE (p)-[:PUBLISHED_IN]->(v)
}
