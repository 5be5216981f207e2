// Which concepts have the most papers, with those of the concepts under them?
MATCH (under:Concept) WHERE EXISTS { (under)<-[:HAS_SUBJECT|TAGGED]-() }
MATCH (under)-[:BROADER|CHILD_OF*0..30]->(c)
WITH DISTINCT c, under
MATCH (under)<-[:HAS_SUBJECT|TAGGED]-(p)
WITH c, count(DISTINCT p) AS papers, count(DISTINCT CASE under WHEN c THEN p END) AS own_papers
RETURN c.name AS concept, papers, own_papers ORDER BY papers DESC, own_papers DESC, concept LIMIT 25
