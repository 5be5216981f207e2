// The learned edges, the broader ones and the best first.
MATCH (child)-[edge:CHILD_OF]->(parent)
RETURN [child.id, parent.id, edge.kind, edge.score, edge.evidence] AS edge
ORDER BY edge[2], edge[3] DESC, edge[0], edge[1]
