// A concept's own description.
MATCH (c:Concept {id: $id})
RETURN coalesce(c.definition, head(COLLECT { MATCH (c)-[:DESCRIBED_BY]->(page) RETURN page.text ORDER BY page.title })) AS definition,
       coalesce(c.synonyms, []) AS synonyms, coalesce(c.evidence, []) AS evidence,
       c.confidence AS confidence, c.source AS source, c.level AS level,
       c.deprecated AS deprecated, c.rejected AS rejected, COUNT {
         MATCH (c)<-[:HAS_SUBJECT|TAGGED]-(p) RETURN p
         UNION
         MATCH (:Concept {merged_into: $id})<-[:HAS_SUBJECT]-(p) RETURN p
       } AS papers
