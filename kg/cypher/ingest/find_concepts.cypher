// The source records of the imported concepts with these ids.
UNWIND $keys AS key
MATCH (c:Concept {id: key}) USING INDEX c:Concept(id) WHERE c._claims IS NOT NULL
RETURN key, c._claims AS sources
