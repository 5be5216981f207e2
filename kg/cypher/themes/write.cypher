// Writes themes, and subthemes under them, without corrections. One that exists keeps its papers until they are written.
CALL () { MATCH (stage:Stage {name: 'themes'}) SET stage.used_ids = $used }
CALL () { MATCH (t:RetiredTheme) REMOVE t:RetiredTheme, t.merged_into SET t:Theme }
CALL () { MATCH (:Subtheme)-[edge:IN_THEME]->() DELETE edge }
CALL () {
  UNWIND [row IN $rows WHERE row.parent IS NULL] AS row
  MERGE (t:Theme {id: row.id})
  SET t += {name: row.name, _own_name: row.name, _telling: row.telling, _regrouped: row.regrouped}
}
UNWIND $rows AS row
MATCH (t:Theme {id: row.parent})
MERGE (part:Subtheme {id: row.id})
SET part += {name: row.name, _own_name: row.name, _telling: row.telling, _regrouped: row.regrouped}
CREATE (part)-[:IN_THEME]->(t)
