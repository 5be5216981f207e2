// Gives papers their first CITES where an id names a paper, so that a large import need not fetch those references.
MATCH (p:Paper) WHERE p._references IS NOT NULL AND COUNT { (p)-[:CITES]->() } = 0
CALL (p) {
  UNWIND [id IN p._references WHERE NOT id IN $shared | // include ingest/paper_with_id
  ] AS cited
  WITH DISTINCT p, cited WHERE cited <> p
  CREATE (p)-[:CITES]->(cited)
} IN TRANSACTIONS OF 1000 ROWS
