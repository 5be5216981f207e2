// A page of ranked works, which are cited in some of $lists reference lists.
// include arrays/ranked
WITH place, entry, n AS w, toInteger(score) AS cited_by, $lists AS lists
RETURN entry, w.id AS id, CASE WHEN w:Paper THEN w.id END AS paper, // include analysis/landmark
ORDER BY place
