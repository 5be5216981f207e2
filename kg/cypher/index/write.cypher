// Gives papers their vectors.
UNWIND $rows AS row
MATCH (p:Paper {id: row.id}) USING INDEX p:Paper(id)
SET p._encoded = row.key
WITH p, row
CALL db.create.setNodeVectorProperty(p, 'embedding', row.vector)
