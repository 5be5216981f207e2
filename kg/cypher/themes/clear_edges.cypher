// Deletes a batch of the edges to themes and subthemes. One pattern with both types would scan every node.
CALL () {
  MATCH ()-[edge:IN_THEME]->() RETURN edge
  UNION ALL
  MATCH ()-[edge:IN_SUBTHEME]->() RETURN edge
}
WITH edge LIMIT 100000
DELETE edge
