// Deletes the tags of some papers.
UNWIND $rows AS row
MATCH (p:Paper {id: row.id})
REMOVE p.tags
WITH p
MATCH (p)-[tag:TAGGED]->()
DELETE tag
