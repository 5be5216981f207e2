// Makes each paper's CITES agree with its references. One given as text must fit a single paper.
MATCH (p:Paper) WHERE p._references IS NOT NULL OR p._cited_keys IS NOT NULL OR EXISTS { (p)-[:CITES]->() }
CALL (p) {
  WITH p, [(p)-[:CITES]->(old) | old] AS linked, COLLECT {
    UNWIND p._references AS id MATCH (cited:Paper {id: id}) USING INDEX cited:Paper(id) RETURN cited
    UNION
    UNWIND p._references AS id MATCH (alias:Alias {id: id})-[:NAMES]->(cited) USING INDEX alias:Alias(id) RETURN cited
    UNION
    UNWIND p._cited_keys AS key
    WITH COLLECT {
      MATCH (fit:Paper {_title_key: key}) USING INDEX fit:Paper(_title_key) RETURN fit
      UNION
      MATCH (fit:Paper {_page_key: key}) USING INDEX fit:Paper(_page_key) RETURN fit
    } AS fits
    WHERE size(fits) = 1
    RETURN fits[0] AS cited
  } AS wanted
  FOREACH (edge IN [(p)-[edge:CITES]->(old) WHERE NOT old IN wanted | edge] | DELETE edge)
  FOREACH (cited IN [cited IN wanted WHERE cited <> p AND NOT cited IN linked] | CREATE (p)-[:CITES]->(cited))
} IN TRANSACTIONS OF 2000 ROWS
