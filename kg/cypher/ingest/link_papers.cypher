// Ties papers to their aliases, authors, venue and subjects, all given by element id.
UNWIND $rows AS row
MATCH (p) WHERE elementId(p) = row.paper
FOREACH (id IN row.aliases | CREATE (:Alias {id: id})-[:NAMES]->(p))
WITH p, row
CALL (p, row) {
  UNWIND range(1, size(row.authors)) AS position
  MATCH (a) WHERE elementId(a) = row.authors[position - 1]
  CREATE (a)-[:WROTE {position: position}]->(p)
}
CALL (p, row) {
  MATCH (v) WHERE elementId(v) = row.venue
  CREATE (p)-[:PUBLISHED_IN]->(v)
}
CALL (p, row) {
  UNWIND row.subjects AS subject
  MATCH (c) WHERE elementId(c) = subject[0]
  CREATE (p)-[:HAS_SUBJECT {files: subject[1]}]->(c)
}
