// The concepts on the papers of a $family: how many of those each has, and about how many in all.
// A degree costs nothing to read, but counts a paper twice if it has both a subject and a tag.
CALL () {
  UNWIND $family AS id
  MATCH (:Concept {id: id})<-[:HAS_SUBJECT|TAGGED]-(p)
  RETURN count(DISTINCT p) AS own
}
UNWIND $family AS id
MATCH (:Concept {id: id})<-[:HAS_SUBJECT|TAGGED]-(p)
WITH DISTINCT p, own
MATCH (p)-[:HAS_SUBJECT|TAGGED]->(other)
WITH other, own, count(DISTINCT p) AS shared, count(*) AS links
WHERE other.deprecated IS NULL
WITH other, shared, links, own,
     COUNT { (other)<-[:HAS_SUBJECT]-() } AS subjects, COUNT { (other)<-[:TAGGED]-() } AS tags
WITH other, shared, own, [1.0 * (subjects + tags) * shared / links, subjects, tags] AS estimates
RETURN other.id AS id, shared, own, COUNT { (:Paper) } AS corpus,
       reduce(most = 0.0, each IN estimates | CASE WHEN each > most THEN each ELSE most END) AS papers
