// Marks concepts as rejected.
MATCH (c:Concept) WHERE c.id IN $ids
SET c.rejected = true
