// These authors, or else all, with the ids of their institutions.
CALL () {
  UNWIND CASE WHEN $ids IS NULL THEN [1] ELSE [] END AS _ MATCH (a:Author) RETURN a
  UNION ALL
  UNWIND $ids AS id MATCH (a:Author {id: id}) USING INDEX a:Author(id) RETURN a
}
RETURN a {.*, has_papers: EXISTS { (a)-[:WROTE]->() },
          employers: COLLECT { MATCH (a)-[:AFFILIATED_WITH]->(i) RETURN i.id ORDER BY i.id }} AS node
