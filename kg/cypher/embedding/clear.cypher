// Removes some of the vectors; repeat until none is left.
MATCH (c:Concept|RetiredConcept) WHERE c.embedding IS NOT NULL
WITH c LIMIT 20000
REMOVE c.embedding
