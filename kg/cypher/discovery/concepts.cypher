// The discovered concepts in use, the most confident first.
MATCH (c:Concept) WHERE c.source <> 'vocabulary'
RETURN c.id AS concept, c.name AS name, c.source AS source, c.confidence AS confidence,
       c.evidence AS evidence
ORDER BY confidence DESC, concept
