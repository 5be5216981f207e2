// The concepts of some papers, the most used first.
// include filters/papers
MATCH (p)-[:HAS_SUBJECT|TAGGED]->(c)
RETURN c.id AS id, count(DISTINCT p) AS papers ORDER BY papers DESC, id LIMIT $limit
