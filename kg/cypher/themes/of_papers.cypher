// The theme, as it was before any merge, or the subtheme of each of these papers that has one.
UNWIND $ids AS id
MATCH (:Paper {id: id})-[edge:IN_THEME|IN_SUBTHEME]->(t) WHERE t:Subtheme = $subthemes
RETURN coalesce(edge._own, t.id) AS theme
