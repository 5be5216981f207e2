// What is known of an author, a venue or an institution besides their papers.
CALL () {
  MATCH (n:Author {id: $author}) RETURN n
  UNION ALL
  MATCH (n:Venue {id: $outlet}) RETURN n
  UNION ALL
  MATCH (n:Institution {id: $place}) RETURN n
}
RETURN n.id AS id, coalesce(n.name, n.id) AS name, n.orcid AS orcid, n.kind AS kind, n.country AS country,
       coalesce(n.synonyms, []) AS synonyms,
       [name IN [n.institution] WHERE name IS NOT NULL] + COLLECT {
         MATCH (n)-[:AFFILIATED_WITH]->(i) WHERE i.name <> coalesce(n.institution, '') RETURN i.name ORDER BY i.name
       } AS institutions
