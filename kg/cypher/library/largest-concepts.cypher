// Which concepts do the most papers have, as subject or tag?
MATCH (c:Concept)<-[:HAS_SUBJECT|TAGGED]-(p:Paper)
RETURN c.name AS concept, count(DISTINCT p) AS papers
ORDER BY papers DESC, concept LIMIT 25
