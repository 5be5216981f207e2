// Marks the papers of these institutions and venues, so that an interrupted import still finds them.
UNWIND $ids AS id
MATCH (:Institution|Venue {id: id})<-[:WRITTEN_AT|PUBLISHED_IN]-(p)
CALL (p) { SET p._moved = true } IN TRANSACTIONS OF 20000 ROWS
