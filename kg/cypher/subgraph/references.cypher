// The papers and works that these papers cite. With $itself, a cited paper is among its own.
UNWIND $ids AS id
MATCH (p:Paper {id: id}) USING INDEX p:Paper(id)
WITH p, [(p)-[:CITES|REFERS_TO]->(cited) | cited.id]
        + CASE WHEN $itself AND EXISTS { (p)<-[:CITES]-() } THEN [p.id] ELSE [] END AS cited
WHERE cited <> []
RETURN p.id AS id, cited
