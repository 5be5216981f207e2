// The subjects that people gave.
MATCH (p:Paper)-[:HAS_SUBJECT]->(c:Concept) RETURN p.id AS paper, c.id AS concept
