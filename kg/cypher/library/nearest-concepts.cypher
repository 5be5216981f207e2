// Which concepts lie nearest to a concept? The vector index is fast, and approximate.
WITH null AS concept  // a name in quotes; null takes the most used concept
// include analysis/chosen_concept
WITH c WHERE c.embedding IS NOT NULL
CALL db.index.vector.queryNodes('concept_vector', 50, c.embedding) YIELD node, score
WHERE node <> c
// The index maps cosines to the range 0 to 1.
RETURN c.name AS concept, node.name AS neighbour, round(2 * score - 1, 3) AS cosine
ORDER BY score DESC, neighbour LIMIT 15
