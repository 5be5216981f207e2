// Takes seed levels off every concept, and evidence and pages off the imported ones.
MATCH (c:Concept)
WHERE c.seed_level IS NOT NULL OR (c.source = 'vocabulary' AND c.evidence IS NOT NULL)
REMOVE c.seed_level, c.seed_parents
WITH c WHERE c.source = 'vocabulary'
REMOVE c.confidence, c.evidence
WITH c
MATCH (c)-[link:DESCRIBED_BY]->()
DELETE link
