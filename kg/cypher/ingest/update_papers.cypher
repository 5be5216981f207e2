// Rewrites the imported properties of papers, marked with the current revision.
MATCH (store:KgStore)
WITH store.papers AS revision
UNWIND $rows AS row
MERGE (p:Paper {id: row.id})
SET p += row, p._revision = revision
RETURN collect([row.id, elementId(p)]) AS elements
