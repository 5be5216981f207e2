// The names of some concepts.
MATCH (c:Concept) WHERE c.id IN $ids
RETURN c.id AS id, c.name AS name
