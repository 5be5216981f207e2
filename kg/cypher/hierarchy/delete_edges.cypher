// Deletes a batch of learned edges.
MATCH ()-[edge:CHILD_OF]->()
WITH edge LIMIT 50000
DELETE edge
