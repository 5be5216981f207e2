// Each row has a node's `id` and `name`, and a `link`. A pair weighs as many links as it has in common.
WITH link, collect(DISTINCT [id, name]) AS together
UNWIND together AS one
UNWIND together AS other
WITH one, other WHERE one[0] < other[0]
RETURN one[1] AS source, other[1] AS target, count(*) AS weight, one[0] AS source_id, other[0] AS target_id
ORDER BY weight DESC, source_id, target_id
