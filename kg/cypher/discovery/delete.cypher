// Deletes discovered concepts that the latest run did not find again.
UNWIND $rows AS row
MATCH (c:Concept {id: row.id})
DETACH DELETE c
