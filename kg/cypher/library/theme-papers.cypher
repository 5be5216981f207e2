// Which papers are most typical of a theme?
WITH null AS theme  // a name or an id, in quotes; null takes the largest
// include analysis/chosen_theme
MATCH (t)<-[member:IN_THEME|IN_SUBTHEME]-(p:Paper)
RETURN t.name AS theme, p.title AS title, p.year AS year, member.score AS score
ORDER BY score DESC, title LIMIT 25
