// Writes themes, and subthemes under them.
CALL () {
  UNWIND [row IN $rows WHERE row.parent IS NULL] AS row
  CREATE (:Theme {id: row.id, name: row.name, _own_name: row.name, _telling: row.telling})
}
UNWIND $rows AS row
MATCH (t:Theme {id: row.parent})
CREATE (:Subtheme {id: row.id, name: row.name, _own_name: row.name, _telling: row.telling})-[:IN_THEME]->(t)
