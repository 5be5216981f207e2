// Shen et al.'s weighted relative coverage (equation 3) of each of $children by the concepts on its papers.
// A subject weighs 1 and a tag its score; a paper with both, or with two merged concepts, counts once at the larger weight.
// Parents that hold under $min_coverage of the child's weight are left out; $only_parent may name the one wanted.
UNWIND $children AS child
CALL (child) {
  MATCH (named:Concept {id: child}) RETURN named
  UNION
  MATCH (named:Concept {merged_into: child}) RETURN named
}
WITH child, collect(named) AS names
CALL (names, child) {
  UNWIND names AS named
  MATCH (named)<-[link:HAS_SUBJECT|TAGGED]-(paper:Paper)
  WITH paper, max(coalesce(link.score, 1.0)) AS weight
  WITH collect([paper, weight]) AS papers, sum(weight) AS total
  WHERE total > 0
  UNWIND papers AS each
  WITH each[0] AS paper, each[1] AS weight, total
  MATCH (paper)-[link:HAS_SUBJECT|TAGGED]->(other)
  WITH coalesce(other.merged_into, other.id) AS parent, paper, weight, total,
       max(coalesce(link.score, 1.0)) AS parent_weight
  WITH parent, count(*) AS shared, sum(weight) / max(total) AS coverage, sum(parent_weight) AS held
  WHERE parent <> child AND coverage >= $min_coverage
    AND ($only_parent IS NULL OR parent = $only_parent)
  RETURN parent, shared, coverage, held
}
WITH parent, collect({child: child, shared: shared, coverage: coverage, held: held}) AS pairs
CALL (parent) {
  CALL (parent) {
    MATCH (named:Concept {id: parent}) RETURN named
    UNION
    MATCH (named:Concept {merged_into: parent}) RETURN named
  }
  MATCH (named)<-[link:HAS_SUBJECT|TAGGED]-(paper:Paper)
  WITH paper, max(coalesce(link.score, 1.0)) AS weight
  RETURN sum(weight) AS total
}
WITH parent, pairs, total
WHERE total > 0
RETURN parent,
       [pair IN pairs | pair.child] AS children,
       [pair IN pairs | pair.shared] AS shared,
       [pair IN pairs | pair.coverage] AS coverage,
       [pair IN pairs | pair.coverage - pair.held / total] AS relative_coverage
ORDER BY parent
