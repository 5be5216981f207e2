// Deletes a batch of tags.
CALL () {
  MATCH ()-[held:HAD_TAG]->()
  // include corrections/outdate
}
MATCH ()-[tag:TAGGED]->()
WITH tag LIMIT 200000
DELETE tag
