// Stores corrections, after those that are there.
OPTIONAL MATCH (older:Correction)
WITH coalesce(max(older.place), -1) AS last
UNWIND range(0, size($rows) - 1) AS number
MERGE (c:Correction {key: $rows[number].key})
SET c = $rows[number], c.place = last + 1 + number
