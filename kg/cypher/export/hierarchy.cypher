// The learned edges of the hierarchy.
MATCH (child:Concept)-[edge:CHILD_OF]->(parent:Concept)
RETURN child.id AS child, parent.id AS parent, edge.kind AS kind, edge.score AS score
ORDER BY child, score DESC, parent
