// What the vocabularies' files said of each concept.
MATCH (c:Concept|RetiredConcept) WHERE c._claims IS NOT NULL
RETURN c.id AS id, c._claims AS sources, c:RetiredConcept AS is_retired ORDER BY id
