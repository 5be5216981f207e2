// Writes a vocabulary's concepts, taking over any that papers or discovery made.
UNWIND $rows AS row
MERGE (c:Concept {id: row.key})
SET c += row.properties, c += row.origin, c.source = 'vocabulary', c._defined_by_page = null
