// Each paper's theme and subtheme.
MATCH (p:Paper)-[edge:IN_THEME]->(t:Theme)
OPTIONAL MATCH (p)-[:IN_SUBTHEME]->(part)
RETURN p.id AS paper, t.id AS theme, t.name AS name, part.id AS subtheme, part.name AS subtheme_name, edge.score AS score
ORDER BY paper
