// The paper that has `id` as its own id or as an alias, or else null.
coalesce(
  head(COLLECT { MATCH (cited:Paper {id: id}) USING INDEX cited:Paper(id) RETURN cited }),
  head(COLLECT { MATCH (alias:Alias {id: id})-[:NAMES]->(cited) USING INDEX alias:Alias(id) RETURN cited })
)
