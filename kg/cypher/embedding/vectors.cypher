// The vectors of the concepts in $ids, or else of all that are in use.
MATCH (c:Concept) WHERE c.embedding IS NOT NULL AND c.deprecated IS NULL AND ($ids IS NULL OR c.id IN $ids)
RETURN c.id AS concept, c.embedding AS vector ORDER BY concept
