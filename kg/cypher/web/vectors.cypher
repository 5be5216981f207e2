// The vectors of some concepts.
MATCH (c:Concept) WHERE c.id IN $ids AND c.embedding IS NOT NULL
RETURN c.id AS id, c.embedding AS vector ORDER BY id
