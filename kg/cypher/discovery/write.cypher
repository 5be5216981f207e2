// Writes discovered concepts, and what discovery adds to imported ones. Nodes that exist are kept.
UNWIND $rows AS row
MERGE (c:Concept {id: row.id})
SET c += row.properties
WITH c, row
CALL (c) { MATCH (c)-[old:DESCRIBED_BY]->() DELETE old }
MATCH (page:Page {title: row.page})
CREATE (c)-[:DESCRIBED_BY]->(page)
