// The author, institution or venue that has this id.
CALL () {
  MATCH (n:Author {id: $id}) WHERE $kind = 'author' RETURN n
  UNION ALL
  MATCH (n:Institution {id: $id}) WHERE $kind = 'institution' RETURN n
  UNION ALL
  MATCH (n:Venue {id: $id}) WHERE $kind = 'venue' RETURN n
}
RETURN n.name AS name, id(n) AS node
