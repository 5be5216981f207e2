// Writes institutions, and ties papers to them.
UNWIND $rows AS row
MATCH (p:Paper {id: row.id}) USING INDEX p:Paper(id)
UNWIND row.institutions AS given
MERGE (i:Institution {id: given.id})
SET i.name = CASE WHEN i.name IS NULL OR given.name > i.name THEN given.name ELSE i.name END,
    i.country = CASE WHEN i.country IS NULL OR given.country < i.country THEN given.country ELSE i.country END
MERGE (p)-[:WRITTEN_AT]->(i)
