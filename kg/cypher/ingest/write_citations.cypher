// Writes citations between known papers.
UNWIND $rows AS row
MATCH (p:Paper {id: row.citing}), (cited:Paper {id: row.cited})
MERGE (p)-[:CITES]->(cited)
