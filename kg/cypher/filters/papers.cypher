// The papers `p` that pass the filters, of a concept's $family, an $author, an $outlet or a $place, or else of all.
CALL () {
  UNWIND CASE WHEN coalesce($family, $author, $outlet, $place, $theme) IS NULL THEN [1] ELSE [] END AS _
  MATCH (p:Paper) RETURN p
  UNION
  MATCH (group:Theme|Subtheme {id: $theme}) WHERE coalesce($family, $author, $outlet, $place) IS NULL
  MATCH (group)<-[:IN_THEME|IN_SUBTHEME]-(p:Paper) RETURN p
  UNION
  UNWIND coalesce($family, []) AS id MATCH (:Concept {id: id})<-[:HAS_SUBJECT|TAGGED]-(p) RETURN p
  UNION
  MATCH (:Author {id: $author})-[:WROTE]->(p) RETURN p
  UNION
  MATCH (:Venue {id: $outlet})<-[:PUBLISHED_IN]-(p) RETURN p
  UNION
  MATCH (:Institution {id: $place})<-[:WRITTEN_AT]-(p) RETURN p
}
WITH p WHERE // include filters/passes
