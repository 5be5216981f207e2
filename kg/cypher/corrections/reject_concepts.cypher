// Marks concepts as rejected, so that every read leaves them out.
MATCH (c:Concept) WHERE c.id IN $ids
SET c.rejected = true
