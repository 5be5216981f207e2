// Who has written most on a concept and those under it, and how often are they cited?
WITH null AS concept  // a name in quotes; null takes the most used concept
// include analysis/chosen_concept
// include analysis/papers_under
WITH c, p, // include analysis/citations
AS cited
MATCH (a:Author)-[:WROTE]->(p)
WITH c, a, count(p) AS papers, CASE WHEN count(cited) > 0 THEN sum(cited) END AS citations,
     min(p.year) AS first_year, max(p.year) AS last_year
RETURN c.name AS concept, a.name AS author, papers, citations, first_year, last_year
ORDER BY papers DESC, coalesce(citations, -1) DESC, author LIMIT 25
