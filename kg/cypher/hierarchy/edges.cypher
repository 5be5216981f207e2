// The learned edges, the broader ones and the best first.
MATCH (child:Concept)-[edge:CHILD_OF]->(parent:Concept)
RETURN [child.id, parent.id, edge.kind, edge.score, edge.evidence] AS edge
ORDER BY edge[2], edge[3] DESC, edge[0], edge[1]
