// The concepts in use, with how many papers have each as subject or tag.
MATCH (c:Concept) WHERE c.deprecated IS NULL
RETURN c.id AS concept, c.name AS name, c.level AS level, COUNT {
  MATCH (c)<-[:HAS_SUBJECT|TAGGED]-(p) RETURN p
  UNION
  MATCH (:Concept {merged_into: c.id})<-[:HAS_SUBJECT]-(p) RETURN p
} AS papers, c.source AS source
ORDER BY concept
