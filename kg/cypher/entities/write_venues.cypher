// Writes venues as they were resolved.
UNWIND $rows AS row
MERGE (n:Venue {id: row.id})
SET n = row
