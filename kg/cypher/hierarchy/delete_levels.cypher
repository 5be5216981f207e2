// Takes the level and the parents' names off a batch of concepts.
MATCH (c:Concept|RetiredConcept) WHERE c.level IS NOT NULL
WITH c LIMIT 50000
REMOVE c.level, c.parents
