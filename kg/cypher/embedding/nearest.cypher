// The concepts nearest to a vector, by exact cosine.
MATCH (c:Concept)
WHERE c.embedding IS NOT NULL AND c.deprecated IS NULL
RETURN c.id AS id, 2 * vector.similarity.cosine(c.embedding, $vector) - 1 AS score
ORDER BY score DESC, id
LIMIT $limit
