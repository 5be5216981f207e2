// The ids of the nodes that have these numbers.
UNWIND $nodes AS node
OPTIONAL MATCH (n) WHERE id(n) = node
RETURN collect(coalesce(n.id, '')) AS ids
