// The papers `p` of the concept `c` and of those under it.
MATCH (c)<-[:BROADER|CHILD_OF*0..30]-(under)
WITH DISTINCT c, under
MATCH (under)<-[:HAS_SUBJECT|TAGGED]-(p)
WITH DISTINCT c, p
