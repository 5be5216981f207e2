// Writes papers with their aliases, authors, venue and subjects.
MATCH (store:KgStore)
WITH store.papers AS revision
UNWIND $rows AS row
MERGE (p:Paper {id: row.id})
SET p += row.properties, p._revision = revision
FOREACH (id IN row.properties.aliases | CREATE (:Alias {id: id})-[:NAMES]->(p))
WITH p, row
CALL (p, row) {
  UNWIND range(1, size(row.authors)) AS position
  MATCH (a:Author {id: row.authors[position - 1]})
  CREATE (a)-[:WROTE {position: position}]->(p)
}
CALL (p, row) {
  MATCH (v:Venue {id: row.venue})
  CREATE (p)-[:PUBLISHED_IN]->(v)
}
CALL (p, row) {
  UNWIND row.subjects AS subject
  MATCH (c:Concept {id: subject[0]})
  CREATE (p)-[:HAS_SUBJECT {files: subject[1]}]->(c)
}
