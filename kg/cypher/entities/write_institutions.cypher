// Writes institutions as they were resolved.
UNWIND $rows AS row
MERGE (n:Institution {id: row.id})
SET n = row
