// Renames concepts. The old name becomes a synonym, so that it is still found and spotted.
UNWIND $rows AS row
MATCH (c:Concept {id: row.id})
WITH c, row, c.name AS old, coalesce(c.synonyms, []) AS synonyms
WITH c, row, old, synonyms, [name IN [old] WHERE NOT name IN synonyms + row.value] AS lent
SET c._old_name = old, c._new_name = row.value, c.name = row.value,
    c._lent = lent, c.synonyms = synonyms + lent
