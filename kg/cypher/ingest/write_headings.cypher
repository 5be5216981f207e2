// Makes concepts of headings that only papers name. Of several spellings, the same one wins in any order.
UNWIND $rows AS row
MERGE (c:Concept {id: row.id})
ON CREATE SET c.name = row.name, c.synonyms = []
SET c.scheme = row.scheme, c.source = 'vocabulary',
    c.name = CASE WHEN row.name < c.name THEN row.name ELSE c.name END
