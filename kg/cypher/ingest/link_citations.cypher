// Makes CITES of the references of the papers that unlink_citations cleared. One given as text must fit a single paper.
// References by the ids in $shared are left to the caller.
MATCH (p:Paper) WHERE coalesce(p._references, p._cited_keys) IS NOT NULL
  AND ($keys IS NULL OR p.id IN $keys OR any(id IN p._references WHERE id IN $keys) OR any(key IN p._cited_keys WHERE key IN $keys))
CALL (p) {
  UNWIND [id IN coalesce(p._references, []) WHERE NOT id IN $shared | coalesce(
    head(COLLECT { MATCH (cited:Paper {id: id}) USING INDEX cited:Paper(id) RETURN cited }),
    head(COLLECT { MATCH (alias:Alias {id: id})-[:NAMES]->(cited) USING INDEX alias:Alias(id) RETURN cited })
  )] + [fits IN [key IN coalesce(p._cited_keys, []) | COLLECT {
    MATCH (fit:Paper {_title_key: key}) USING INDEX fit:Paper(_title_key) RETURN fit
    UNION
    MATCH (fit:Paper {_page_key: key}) USING INDEX fit:Paper(_page_key) RETURN fit
  }] WHERE size(fits) = 1 | fits[0]] AS cited
  WITH DISTINCT p, cited WHERE cited <> p
  CREATE (p)-[:CITES]->(cited)
} IN TRANSACTIONS OF 1000 ROWS
