// Where is work on a concept published, and how much of each venue does it fill?
WITH null AS concept  // a name in quotes; null takes the most used concept
// include analysis/chosen_concept
// include analysis/papers_under
MATCH (p)-[:PUBLISHED_IN]->(v)
WITH c, v, count(p) AS papers
RETURN c.name AS concept, v.name AS venue, papers,
       round(1.0 * papers / COUNT { (v)<-[:PUBLISHED_IN]-() }, 3) AS share_of_venue
ORDER BY papers DESC, venue LIMIT 25
