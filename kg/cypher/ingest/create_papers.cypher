// Creates papers, marked with the current revision.
MATCH (store:KgStore)
WITH store.papers AS revision
UNWIND $rows AS row
CREATE (p:Paper {_revision: revision})
SET p += row
RETURN collect([row.id, elementId(p)]) AS elements
