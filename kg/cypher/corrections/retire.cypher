// Hides the merged and rejected concepts from every query on concepts.
MATCH (c:Concept) WHERE c.merged_into IS NOT NULL OR c.rejected
REMOVE c:Concept
SET c:RetiredConcept
