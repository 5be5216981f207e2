// Which institutions publish most on a concept and those under it?
WITH null AS concept  // a name in quotes; null takes the most used concept
// include analysis/chosen_concept
// include analysis/papers_under
// The addresses on the paper itself: an author's other affiliations do not count.
MATCH (p)-[:WRITTEN_AT]->(i)
WITH c, i, count(p) AS papers
RETURN c.name AS concept, i.name AS institution, papers
ORDER BY papers DESC, institution LIMIT 25
