// A concept's vector, and the definition to make one from if it has none.
MATCH (c:Concept {id: $id})
RETURN c.embedding AS vector,
       coalesce(c.definition, head(COLLECT { MATCH (c)-[:DESCRIBED_BY]->(page:Page) RETURN page.text ORDER BY page.title }), '') AS definition
