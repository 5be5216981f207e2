// Who wrote what.
MATCH (a:Author)-[edge:WROTE]->(p:Paper) RETURN a.id AS author, p.id AS paper, edge.position AS position
