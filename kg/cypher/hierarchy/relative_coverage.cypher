// Shen et al.'s weighted relative coverage (equation 3) of each of $children by the concepts in $totals.
// $totals maps ids to the weights from hierarchy/paper_counts. Parents under $min_coverage are left out.
// Each paper's concepts are read once and then paired as lists, which is several times faster than a path a pair.
MATCH (named:Concept) WHERE named.id IN $children
MATCH (named)<-[:HAS_SUBJECT|TAGGED]-(paper:Paper)
WITH DISTINCT paper
CALL (paper) {
  MATCH (paper)-[link:HAS_SUBJECT|TAGGED]->(concept)
  WITH concept.id AS id, max(coalesce(link.score, 1.0)) AS weight
  RETURN collect([id, weight]) AS links
}
UNWIND [link IN links WHERE link[0] IN $children] AS own
UNWIND links AS link
WITH own[0] AS child, link[0] AS parent, count(*) AS shared, sum(own[1]) AS of_child, sum(link[1]) AS of_parent
WHERE parent <> child AND $totals[child] > 0 AND $totals[parent] > 0
WITH child, parent, shared, of_child / $totals[child] AS coverage, of_parent
WHERE coverage >= $min_coverage
RETURN child, collect([parent, shared, coverage, coverage - of_parent / $totals[parent]]) AS overlaps
