// Keeps the learned edges that gave way to corrections, and marks those that corrections made.
CALL () { MATCH ()-[old:HAD_CHILD_OF]->() DELETE old }
CALL () {
  UNWIND $made AS pair
  MATCH (:Concept {id: pair[0]})-[edge:CHILD_OF]->(:Concept {id: pair[1]}) SET edge._made = true
}
UNWIND $held AS row
CALL (row) { MATCH (child:Concept {id: row.child}) RETURN child UNION MATCH (child:RetiredConcept {id: row.child}) RETURN child }
CALL (row) { MATCH (parent:Concept {id: row.parent}) RETURN parent UNION MATCH (parent:RetiredConcept {id: row.parent}) RETURN parent }
CREATE (child)-[edge:HAD_CHILD_OF]->(parent)
SET edge = row {.kind, .score, .evidence, .barred, outdated: CASE WHEN row.outdated THEN true END}
