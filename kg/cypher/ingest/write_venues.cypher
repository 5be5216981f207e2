// Writes venues. Of several spellings, the same one wins in any order.
UNWIND $rows AS row
MERGE (v:Venue {id: row.id})
SET v.kind = CASE WHEN v.kind IS NULL OR row.kind < v.kind THEN row.kind ELSE v.kind END,
    v.issns = COLLECT { UNWIND coalesce(v.issns, []) + row.issns AS issn RETURN DISTINCT issn ORDER BY issn }
SET v += CASE WHEN v.name IS NULL OR [size(row.name), row.name] > [size(v.name), v.name]
              THEN {name: row.name, _key: row.key} ELSE {} END
