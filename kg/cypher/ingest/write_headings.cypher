// Makes concepts of headings that papers name and no imported vocabulary defines.
UNWIND $rows AS row
MERGE (c:Concept {id: row.id})
ON CREATE SET c.name = row.name, c.synonyms = []
SET c.scheme = row.scheme, c.source = 'vocabulary'
// Of several spellings, the same one wins in any order.
WITH c, row WHERE row.name < c.name
SET c.name = row.name
