// The citations within the corpus.
MATCH (p:Paper)-[:CITES]->(q:Paper) RETURN p.id AS citing, q.id AS cited
