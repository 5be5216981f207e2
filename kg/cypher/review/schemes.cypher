// The schemes of the imported concepts.
MATCH (c:Concept {source: 'vocabulary'}) RETURN DISTINCT c.scheme AS scheme
