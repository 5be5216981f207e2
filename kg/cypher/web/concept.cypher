// The Wikipedia page of a concept, and its papers a year.
MATCH (c:Concept {id: $id})
RETURN head(COLLECT { MATCH (c)-[:DESCRIBED_BY]->(page) RETURN page.title ORDER BY page.title }) AS page,
       COLLECT {
         MATCH (named:Concept) WHERE named.id = $id OR named.merged_into = $id
         MATCH (named)<-[:HAS_SUBJECT|TAGGED]-(p)
         WITH DISTINCT p
         WITH p.year AS year, count(*) AS papers WHERE year IS NOT NULL
         RETURN [year, papers] ORDER BY year
       } AS years
