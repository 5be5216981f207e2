// Deletes a batch of learned edges.
CALL () {
  MATCH ()-[held:HAD_CHILD_OF]->()
  // include corrections/outdate
}
MATCH ()-[edge:CHILD_OF]->()
WITH edge LIMIT 50000
DELETE edge
