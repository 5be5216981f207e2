// Takes the thesaurus's edges off the merged and rejected concepts. A merge's target gets copies, unless one would close a cycle.
MATCH (c:Concept) WHERE c.merged_into IS NOT NULL OR c.rejected
MATCH (c)-[edge:BROADER]-()
WITH DISTINCT edge, startNode(edge) AS child, endNode(edge) AS parent
CREATE (child)-[:HAD_BROADER]->(parent)
DELETE edge
WITH child, parent ORDER BY child.id, parent.id
WITH collect([coalesce(child.merged_into, child.id), coalesce(parent.merged_into, parent.id)]) AS pairs
UNWIND pairs AS pair
CALL (pair) {
  MATCH (child:Concept {id: pair[0]}), (parent:Concept {id: pair[1]})
  WHERE child.rejected IS NULL AND parent.rejected IS NULL AND NOT EXISTS { (parent)-[:BROADER*0..30]->(child) }
  MERGE (child)-[copy:BROADER]->(parent) ON CREATE SET copy._merged = true
}
