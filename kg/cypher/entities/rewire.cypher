// Gives papers these authors, institutions and venues in place of those that they have.
UNWIND $rows AS row
MATCH (p:Paper {id: row.id}) USING INDEX p:Paper(id)
CALL (p) { MATCH (p)-[old:WROTE|WRITTEN_AT|PUBLISHED_IN]-() DELETE old }
CALL (p, row) {
  UNWIND range(1, size(row.authors)) AS position
  MATCH (a:Author {id: row.authors[position - 1]}) USING INDEX a:Author(id)
  CREATE (a)-[:WROTE {position: position}]->(p)
}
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
