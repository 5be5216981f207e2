// A page of the works that some papers cite most, out of $lists reference lists.
// include filters/papers
// include analysis/cited_works
AND (w:Work OR NOT $missing) AND $lists > 0  // an upgraded graph has no lists until it is settled
WITH w, cited_by, $lists AS lists ORDER BY cited_by DESC, w.id SKIP $offset LIMIT $limit
RETURN w.id AS id, CASE WHEN w:Paper THEN w.id END AS paper, // include analysis/landmark
