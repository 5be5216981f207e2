// Which papers, on any subject, does the work on a concept cite most?
WITH null AS concept  // a name in quotes; null takes the most used concept
// include analysis/chosen_concept
// include analysis/papers_under
MATCH (p)-[:CITES]->(cited)
WITH c, cited, count(p) AS citing_papers
RETURN c.name AS concept, cited.title AS title, cited.year AS year, citing_papers
ORDER BY citing_papers DESC, year, title LIMIT 25
