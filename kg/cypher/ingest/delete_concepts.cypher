// Deletes concepts, and marks their papers for rewriting: those subjects wait again.
UNWIND $keys AS key
MATCH (c:Concept {id: key}) USING INDEX c:Concept(id)
CALL (c) { MATCH (c)<-[:HAS_SUBJECT|HAD_SUBJECT]-(p) REMOVE p._digest } IN TRANSACTIONS OF 100 ROWS
CALL (c) { DETACH DELETE c } IN TRANSACTIONS OF 100 ROWS
