// The computed tags.
MATCH (p:Paper)-[edge:TAGGED]->(c:Concept) RETURN p.id AS paper, c.id AS concept, edge.score AS score
