// Which papers bridge two fields, by being about a concept under each?
WITH null AS concept,  // a name in quotes; null takes the most used concept
     null AS other  // null takes its most frequent companion from another branch
// include analysis/chosen_concept
CALL (c, other) {
  MATCH (c)<-[:BROADER|CHILD_OF*0..30]-(under)
  WITH collect(DISTINCT under) AS branch
  UNWIND branch AS under
  MATCH (under)<-[:HAS_SUBJECT|TAGGED]-(p)-[:HAS_SUBJECT|TAGGED]->(d) WHERE other IS NULL
  WITH branch, d, count(DISTINCT p) AS shared
  WHERE NOT d IN branch AND NOT EXISTS { (c)-[:BROADER|CHILD_OF*1..30]->(d) }
  RETURN d ORDER BY shared DESC, d.id LIMIT 1
  UNION
  MATCH (d:Concept) WHERE d.id = other OR toLower(d.name) = toLower(other)
  RETURN d ORDER BY COUNT { (d)<-[:HAS_SUBJECT|TAGGED]-() } DESC, d.id LIMIT 1
}
WITH COLLECT { MATCH (c)<-[:BROADER|CHILD_OF*0..30]-(under) RETURN DISTINCT under } AS left,
     COLLECT { MATCH (d)<-[:BROADER|CHILD_OF*0..30]-(under) RETURN DISTINCT under } AS right
// A concept under both fields would make a bridge of every one of its papers.
UNWIND [each IN left WHERE NOT each IN right] AS one
MATCH (one)<-[:HAS_SUBJECT|TAGGED]-(p)-[:HAS_SUBJECT|TAGGED]->(two) WHERE two IN right AND two <> one
WITH p, one, two ORDER BY one.name, two.name
WITH p, collect(DISTINCT one.name) AS from_concept, collect(DISTINCT two.name) AS from_other
RETURN p.title AS title, p.year AS year, from_concept, from_other,
       // include analysis/citations
       AS citations
ORDER BY coalesce(citations, -1) DESC, title LIMIT 25
