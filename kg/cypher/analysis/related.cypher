// The concepts whose vectors lie nearest, other than its parents and children.
MATCH (c:Concept {id: $id}) WHERE c.embedding IS NOT NULL
WITH c, [(c)-[:BROADER|CHILD_OF]-(relative) | relative] + c AS family
MATCH (other:Concept)
WHERE other.embedding IS NOT NULL AND NOT other IN family
  AND other.deprecated IS NULL
WITH other, 2 * vector.similarity.cosine(c.embedding, other.embedding) - 1 AS score
WHERE score >= 0.1
WITH other, score ORDER BY score DESC, other.id LIMIT $limit
RETURN other.id AS id, other.name AS name, toString(round(score, 2)) AS detail, score
