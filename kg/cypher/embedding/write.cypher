// Gives concepts their vectors.
UNWIND $rows AS row
MATCH (c:Concept {id: row.id})
CALL db.create.setNodeVectorProperty(c, 'embedding', row.vector)
