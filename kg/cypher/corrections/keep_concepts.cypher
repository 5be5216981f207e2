// Makes the discovered concepts that corrections rely on, where they are missing.
UNWIND $rows AS row
MERGE (c:Concept {id: row.id})
ON CREATE SET c += row, c.confidence = 1.0, c.evidence = ['kept by a correction']
