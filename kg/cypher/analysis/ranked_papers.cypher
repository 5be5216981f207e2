// Some papers, $by their citations, by how typical of the $theme they are, or by both.
// include filters/papers
WITH p, [] AS matches,
     coalesce(head([(p)-[edge:IN_THEME|IN_SUBTHEME]->(t) WHERE t.id = $theme | edge.score]), 1.0) AS fit
// include analysis/weighted_fit
WITH p, matches, CASE $by WHEN 'citations' THEN coalesce(1.0 * citations, -1.0) WHEN 'fit' THEN fit ELSE weighted END AS score
// include analysis/page_of_papers
