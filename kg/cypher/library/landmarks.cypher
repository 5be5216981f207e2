// Which works do the papers cite most, whether or not the corpus has them?
WITH false AS missing,  // true leaves out the papers of the corpus
     20 AS top  // how many
CALL (missing) {
MATCH (p:Paper)
MATCH (p)-[:CITES|REFERS_TO]->(w)
WITH w, count(*) AS cited_by WHERE cited_by > 1 AND (w:Work OR NOT missing)
WITH w, cited_by ORDER BY cited_by DESC, w.id
RETURN collect([w, cited_by]) AS ranked
}
WITH ranked[..top] AS shown, COUNT { (p:Paper) WHERE p.reference_count > 0 } AS lists WHERE lists > 0
UNWIND shown AS pair
WITH lists, pair[0] AS w, pair[1] AS cited_by
RETURN w.id AS work, // include analysis/landmark
