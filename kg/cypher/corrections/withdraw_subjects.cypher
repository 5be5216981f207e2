// Takes their subjects off the merged and rejected concepts.
MATCH (c:Concept) WHERE c.merged_into IS NOT NULL OR c.rejected
SET c._subjects_at = coalesce(c.merged_into, c.id)
WITH c
MATCH (c)<-[subject:HAS_SUBJECT]-(p)
FOREACH (_ IN CASE WHEN subject._merged IS NULL THEN [1] END | CREATE (p)-[:HAD_SUBJECT {files: subject.files, by_machine: subject.by_machine}]->(c))
DELETE subject
