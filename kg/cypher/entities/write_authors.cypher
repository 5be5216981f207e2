// Writes authors as they were resolved, with their affiliations.
UNWIND $rows AS row
MERGE (a:Author {id: row.id})
SET a = row {.id, .name, .orcid, .aliases, .institution, ._open, ._doubt}
WITH a, row
CALL (a) { MATCH (a)-[old:AFFILIATED_WITH]->() DELETE old }
UNWIND row.employers AS id
MATCH (i:Institution {id: id}) USING INDEX i:Institution(id)
CREATE (a)-[:AFFILIATED_WITH]->(i)
