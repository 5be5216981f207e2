// Deletes the tags of some papers.
UNWIND $rows AS row
MATCH (p:Paper {id: row.id})
REMOVE p.tags
WITH p
CALL (p) {
  MATCH (p)-[held:HAD_TAG]->()
  // include corrections/outdate
}
MATCH (p)-[tag:TAGGED]->()
DELETE tag
