// Stores corrections.
UNWIND $rows AS row
MERGE (c:Correction {key: row.key})
SET c = row
