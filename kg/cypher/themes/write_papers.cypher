// Puts papers into a theme and, if it has them, a subtheme, in place of any that they were in.
MATCH (t:Theme|RetiredTheme {id: $theme})
MATCH (target:Theme {id: coalesce(t.merged_into, t.id)})
OPTIONAL MATCH (part:Subtheme {id: $subtheme})
UNWIND $rows AS row
MATCH (p:Paper {id: row.id}) USING INDEX p:Paper(id)
CALL (p) { MATCH (p)-[old:IN_THEME|IN_SUBTHEME]->() DELETE old }
CREATE (p)-[:IN_THEME {score: row.score, _own: CASE WHEN t <> target THEN t.id END}]->(target)
FOREACH (_ IN CASE WHEN part IS NOT NULL THEN [1] END | CREATE (p)-[:IN_SUBTHEME {score: row.subscore}]->(part))
