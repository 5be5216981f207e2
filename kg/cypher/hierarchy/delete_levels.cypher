// Takes the level and the parents' names off a batch of concepts.
MATCH (c:Concept) WHERE c.level IS NOT NULL
WITH c LIMIT 50000
REMOVE c.level, c.parents
