// How many papers do a concept and those under it have each year, and what share of all papers is that?
WITH null AS concept  // a name in quotes; null takes the most used concept
// include analysis/chosen_concept
WITH c, COLLECT { MATCH (c)<-[:BROADER|CHILD_OF*0..30]-(under) RETURN DISTINCT under } AS family
MATCH (p:Paper) WHERE p.year IS NOT NULL
WITH c, p.year AS year, count(p) AS all_papers,
     count(CASE WHEN EXISTS { (p)-[:HAS_SUBJECT|TAGGED]->(about) WHERE about IN family } THEN 1 END) AS papers
RETURN c.name AS concept, year, papers, round(1.0 * papers / all_papers, 4) AS share
ORDER BY year
