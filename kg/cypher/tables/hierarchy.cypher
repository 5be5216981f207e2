// The learned hierarchy.
MATCH (c:Concept)-[edge:CHILD_OF]->(d:Concept)
RETURN c.id AS child, d.id AS parent, edge.kind AS kind, edge.score AS score ORDER BY child, score DESC, parent
