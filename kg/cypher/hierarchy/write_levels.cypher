// Writes each concept's level, and the names of its learned parents for Browser to show.
UNWIND $rows AS row
MATCH (c:Concept {id: row.id})
SET c.level = row.level, c.parents = row.parents
