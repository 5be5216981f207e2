// Deletes a batch of tags.
MATCH ()-[tag:TAGGED]->()
WITH tag LIMIT 200000
DELETE tag
