// A page of ranked papers, out of a $total.
// include arrays/ranked
WITH place, n AS p, score, [] AS matches, $total AS total
// include analysis/listed_paper
