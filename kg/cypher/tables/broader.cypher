// The hierarchy that a thesaurus gave.
MATCH (c:Concept)-[:BROADER]->(d:Concept) RETURN c.id AS child, d.id AS parent
