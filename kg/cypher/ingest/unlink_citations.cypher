// Deletes the CITES of the papers that have or cite one of the ids and keys in $keys; without $keys, all.
MATCH (p:Paper) WHERE COUNT { (p)-[:CITES]->() } > 0
  AND ($keys IS NULL OR p.id IN $keys OR any(id IN p._references WHERE id IN $keys) OR any(key IN p._cited_keys WHERE key IN $keys))
CALL (p) { MATCH (p)-[edge:CITES]->() DELETE edge } IN TRANSACTIONS OF 1000 ROWS
