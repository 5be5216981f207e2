// Which concepts tell a theme from the others? `share` is the part of a concept's papers that lie in the theme.
WITH null AS theme  // a name or an id, in quotes; null takes the largest
// include analysis/chosen_theme
MATCH (t)<-[:IN_THEME|IN_SUBTHEME]-(p:Paper)-[:HAS_SUBJECT|TAGGED]->(c)
WITH t, c, count(DISTINCT p) AS papers
WITH t, c, papers, toFloat(papers) / COUNT { MATCH (c)<-[:HAS_SUBJECT|TAGGED]-(p) RETURN DISTINCT p } AS share
// First those that `kg themes` lists, then those that many of its papers have and few others.
ORDER BY head([place IN range(0, size(t._telling) - 1) WHERE t._telling[place] = c.id]), papers * share DESC, c.name
RETURN t.name AS theme, c.name AS concept, papers, round(share, 3) AS share LIMIT 25
