// Ties the papers of format 1 to their institutions. It is safe to repeat, and that format ignores these edges.
MATCH (p:Paper) WHERE p.institutions IS NOT NULL
CALL (p) {
  UNWIND p.institutions AS name
  WITH p, name, head([(p)<-[:WROTE]-()-[:AFFILIATED_WITH]->(i) WHERE i.name = name | i.id]) AS id
  MERGE (i:Institution {id: coalesce(id, 'name:' + left(toLower(name), 200))}) ON CREATE SET i.name = name
  MERGE (p)-[:WRITTEN_AT]->(i)
} IN TRANSACTIONS OF 1000 ROWS
