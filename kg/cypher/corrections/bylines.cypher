// The authors, in their order, of these $papers and of the papers by this $author.
CALL () {
  UNWIND $papers AS id MATCH (p:Paper {id: id}) RETURN p
  UNION
  MATCH (:Author {id: $author})-[:WROTE]->(p) RETURN p
}
RETURN p.id AS paper, COLLECT { MATCH (a)-[wrote:WROTE]->(p) RETURN [a.id, a.name] ORDER BY wrote.position } AS authors
