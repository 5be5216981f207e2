// The themes of some papers, scored by those.
// include filters/papers
MATCH (p)-[:IN_THEME]->(t)
RETURN t.id AS id, t.name AS name, count(*) AS score ORDER BY score DESC, id
