// The class marks that vocabularies give their concepts.
MATCH (c:Concept) WHERE size(c.notations) > 0
RETURN c.id AS id, c.notations AS notations
