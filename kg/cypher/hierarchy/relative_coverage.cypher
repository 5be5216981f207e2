// Shen et al.'s weighted relative coverage (equation 3) of each of $children by the concepts in $totals.
// $totals maps ids to the weights from hierarchy/paper_counts. Parents under $min_coverage are left out.
// Each paper's concepts are read once and then paired as lists, which is several times faster than a path a pair.
MATCH (named:Concept) WHERE named.id IN $children OR named.merged_into IN $children
MATCH (named)<-[:HAS_SUBJECT|TAGGED]-(paper:Paper)
WITH DISTINCT paper
CALL (paper) {
  MATCH (paper)-[link:HAS_SUBJECT|TAGGED]->(concept)
  WITH coalesce(concept.merged_into, concept.id) AS id, max(coalesce(link.score, 1.0)) AS weight
  RETURN collect([id, weight]) AS links
}
UNWIND [link IN links WHERE link[0] IN $children] AS own
WITH own[0] AS child, collect([own[1], links]) AS papers, sum(own[1]) AS total
WHERE total > 0
CALL (child, papers, total) {
  UNWIND papers AS paper
  UNWIND paper[1] AS link
  WITH link[0] AS parent, count(*) AS shared, sum(paper[0]) AS of_child, sum(link[1]) AS of_parent
  WITH parent, shared, of_child / total AS coverage, of_parent
  WHERE coverage >= $min_coverage AND parent <> child AND $totals[parent] > 0
  RETURN collect([parent, shared, coverage, coverage - of_parent / $totals[parent]]) AS overlaps
}
RETURN child, overlaps
