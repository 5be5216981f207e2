// The element id of each concept.
MATCH (c:Concept)
RETURN c.id AS id, elementId(c) AS element
