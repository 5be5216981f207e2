// Replaces the tags of the papers whose rows have new ones, and renews Paper.tags and Paper.reviewed.
UNWIND $rows AS row
MATCH (p:Paper {id: row.id})
CALL (p, row) { MATCH (p)-[old:TAGGED|HAD_TAG]->() WHERE row.tags IS NOT NULL DELETE old }
CALL (p, row) {
  UNWIND row.tags AS tag
  CALL (tag) { MATCH (c:Concept {id: tag.concept}) RETURN c UNION MATCH (c:RetiredConcept {id: tag.concept}) RETURN c }
  FOREACH (_ IN CASE WHEN NOT tag.held THEN [1] END | CREATE (p)-[:TAGGED {score: tag.score, _made: tag._made}]->(c))
  FOREACH (_ IN CASE WHEN tag.held THEN [1] END |
    CREATE (p)-[:HAD_TAG {score: tag.score, barred: tag.barred, outdated: tag.outdated, lent_to: tag.lent_to}]->(c))
}
WITH p, row, COLLECT { MATCH (p)-[tag:TAGGED]->(c) RETURN c.name ORDER BY tag.score DESC, c.id } AS names
SET p.tags = CASE WHEN names <> [] THEN names END, p.reviewed = CASE WHEN row.finished THEN true END
