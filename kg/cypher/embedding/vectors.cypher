// Every concept's vector.
MATCH (c:Concept) WHERE c.embedding IS NOT NULL
RETURN c.id AS id, c.embedding AS vector ORDER BY id
