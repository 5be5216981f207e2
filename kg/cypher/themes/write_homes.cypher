// Gives concepts their home theme or, if they have none, marks them as shared.
WITH COLLECT {
  MATCH (t:Theme|RetiredTheme), (target:Theme {id: coalesce(t.merged_into, t.id)}) RETURN {id: t.id, target: target}
} AS themes
UNWIND $rows AS row
MATCH (c:Concept {id: row.id}) USING INDEX c:Concept(id)
CALL (c) { MATCH (c)-[old:IN_THEME]->() DELETE old }
SET c.shared = CASE WHEN row.theme IS NULL THEN true END
FOREACH (target IN [t IN themes WHERE t.id = row.theme | t.target] |
  CREATE (c)-[:IN_THEME {score: row.score, _own: CASE WHEN row.theme <> target.id THEN row.theme END}]->(target))
