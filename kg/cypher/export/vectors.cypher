// The vector of each concept that has one.
MATCH (c:Concept)
WHERE c.embedding IS NOT NULL AND c.deprecated IS NULL
RETURN c.id AS concept, c.embedding AS vector ORDER BY concept
