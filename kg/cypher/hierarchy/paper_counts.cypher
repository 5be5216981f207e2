// The number and the total weight of the papers of each of $ids, and of the concepts merged into it.
// A subject weighs 1 and a tag its score. A paper with several such edges counts once, at the largest.
UNWIND $ids AS id
CALL (id) {
  CALL (id) {
    MATCH (named:Concept {id: id}) RETURN named
    UNION
    MATCH (named:Concept {merged_into: id}) RETURN named
  }
  MATCH (named)<-[link:HAS_SUBJECT|TAGGED]-(paper)
  WITH paper, max(coalesce(link.score, 1.0)) AS weight
  RETURN count(*) AS papers, sum(weight) AS weight
}
RETURN id, papers, weight
