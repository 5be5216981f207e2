// The citations of works outside the corpus.
MATCH (p:Paper)-[:REFERS_TO]->(w:Work) RETURN p.id AS citing, w.id AS work
