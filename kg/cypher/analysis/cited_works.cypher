// The works and papers `w` that two or more of the papers `p` cite.
MATCH (p)-[:CITES|REFERS_TO]->(w)
WITH w, count(*) AS cited_by WHERE cited_by > 1
