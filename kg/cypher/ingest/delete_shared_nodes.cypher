// Deletes the authors, institutions and venues of these files' papers, and marks all their papers for rewriting.
MATCH (p:Paper) WHERE any(file IN p.files WHERE file IN $files)
MATCH (p)-[:WROTE|WRITTEN_AT|PUBLISHED_IN]-(shared)
WITH DISTINCT shared
CALL (shared) {
  CALL (shared) { MATCH (shared)-[:WROTE|WRITTEN_AT|PUBLISHED_IN]-(paper) REMOVE paper._digest }
  DETACH DELETE shared
} IN TRANSACTIONS OF 1000 ROWS
