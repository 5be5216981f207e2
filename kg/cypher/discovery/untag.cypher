// Deletes a batch of the tags of concepts that are about to go.
MATCH (c:Concept)<-[tag:TAGGED]-() WHERE c.id IN $ids
WITH tag LIMIT 50000
DELETE tag
