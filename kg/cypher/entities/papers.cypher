// The papers of these authors, or else of all authors.
CALL () {
  UNWIND CASE WHEN $authors IS NULL THEN [1] ELSE [] END AS _
  MATCH (p:Paper) WHERE EXISTS { (p)<-[:WROTE]-() } RETURN p
  UNION
  UNWIND $authors AS id MATCH (a:Author {id: id})-[:WROTE]->(p) USING INDEX a:Author(id) RETURN p
}
// include entities/paper_authors
