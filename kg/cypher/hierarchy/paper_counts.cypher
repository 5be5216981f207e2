// The number and the total weight of the papers of each of $ids.
// A subject weighs 1 and a tag its score. A paper with both counts once, at the larger.
UNWIND $ids AS id
CALL (id) {
  MATCH (:Concept {id: id})<-[link:HAS_SUBJECT|TAGGED]-(paper)
  WITH paper, max(coalesce(link.score, 1.0)) AS weight
  RETURN count(*) AS papers, sum(weight) AS weight
}
RETURN id, papers, weight
