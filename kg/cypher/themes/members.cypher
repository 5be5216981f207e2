// The theme of each of these papers that has one, its theme before any merge, and its subtheme.
UNWIND $ids AS id
MATCH (p:Paper {id: id})-[edge:IN_THEME]->(t) USING INDEX p:Paper(id)
RETURN id, t.id AS theme, t.name AS name, coalesce(edge._own, t.id) AS own,
       head([(p)-[:IN_SUBTHEME]->(part) | part.id]) AS subtheme
