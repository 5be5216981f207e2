// What rulings know an author, an institution or a venue by.
CALL () {
  MATCH (n:Author {id: $id}) WHERE $kind = 'author' RETURN n
  UNION ALL
  MATCH (n:Institution {id: $id}) WHERE $kind = 'institution' RETURN n
  UNION ALL
  MATCH (n:Venue {id: $id}) WHERE $kind = 'venue' RETURN n
}
RETURN n.name AS name, n._anchors AS anchors, [(n)-[wrote:WROTE]->(p) | [p.id, wrote.position]] AS papers
