// How each concept's papers are spread over the themes, as the stage made them. Only for one part of the concepts that have no home yet.
MATCH (c:Concept) WHERE id(c) % $parts = $part AND c.deprecated IS NULL AND c.shared IS NULL AND NOT EXISTS { (c)-[:IN_THEME]->() }
CALL (c) {
  MATCH (c)<-[:HAS_SUBJECT|TAGGED]-(p)
  WITH DISTINCT p
  MATCH (p)-[edge:IN_THEME]->(t)
  WITH coalesce(edge._own, t.id) AS theme, count(*) AS papers
  RETURN collect([theme, papers]) AS spread
}
WITH c, spread WHERE spread <> []
RETURN c.id AS id, spread
