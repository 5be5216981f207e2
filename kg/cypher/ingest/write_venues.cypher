// Writes venues. Of several spellings, the same one wins in any order.
UNWIND $rows AS row
MERGE (v:Venue {id: row.id})
FOREACH (_ IN CASE WHEN v.name IS NULL OR [size(row.name), row.name] > [size(v.name), v.name] THEN [1] END |
  SET v.name = row.name, v._key = row.key)
FOREACH (_ IN CASE WHEN row.kind < coalesce(v.kind, 'unknown') THEN [1] END |
  SET v.kind = row.kind)
FOREACH (_ IN CASE WHEN row.issns <> [] THEN [1] END |
  SET v.issns = COLLECT { UNWIND coalesce(v.issns, []) + row.issns AS issn RETURN DISTINCT issn ORDER BY issn })
RETURN collect([row.id, elementId(v)]) AS elements
