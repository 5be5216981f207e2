// Some papers, $by their citations, by how typical of the $theme they are, or by both.
// include filters/papers
WITH p, coalesce(p.cited_by, COUNT { (p)<-[:CITES]-() }) AS citations,
     coalesce(head([(p)-[edge:IN_THEME|IN_SUBTHEME]->(t) WHERE t.id = $theme | edge.score]), 1.0) AS fit
WITH p, [] AS matches, CASE $by WHEN 'citations' THEN 1.0 * citations WHEN 'fit' THEN fit ELSE fit * log(3 + citations) END AS score
// include analysis/page_of_papers
