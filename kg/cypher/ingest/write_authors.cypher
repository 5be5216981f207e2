// Writes authors. The fullest spelling of a name wins.
UNWIND $rows AS row
MERGE (a:Author {id: row.id})
FOREACH (_ IN CASE WHEN a.name IS NULL OR [size(row.name), row.name] > [size(a.name), a.name] THEN [1] END |
  SET a.name = row.name)
FOREACH (_ IN CASE WHEN row.orcid < coalesce(a.orcid, 'none') THEN [1] END |
  SET a.orcid = row.orcid)
RETURN collect([row.id, elementId(a)]) AS elements
