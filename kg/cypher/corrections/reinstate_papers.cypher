// Gives papers that have come back from a merge what the stages had made of them.
MATCH (r:RetiredPaper) WHERE r.id IN $ids
MATCH (p:Paper {id: r.id})
SET p.embedding = r.embedding
WITH p, r
CALL (p, r) {
  UNWIND range(0, size(r.tags) - 1) AS place
  CALL (r, place) { MATCH (c:Concept {id: r.tags[place]}) RETURN c UNION MATCH (c:RetiredConcept {id: r.tags[place]}) RETURN c }
  CREATE (p)-[:TAGGED {score: r.scores[place]}]->(c)
}
CALL (p, r) {
  MATCH (own:Theme|RetiredTheme {id: r.theme}), (t:Theme {id: coalesce(own.merged_into, own.id)})
  CREATE (p)-[:IN_THEME {score: r.score, _own: CASE WHEN own <> t THEN own.id END}]->(t)
  WITH p, r
  MATCH (part:Subtheme {id: r.subtheme}) CREATE (p)-[:IN_SUBTHEME {score: r.subscore}]->(part)
}
DELETE r
