// The element ids of concepts.
UNWIND $ids AS id
MATCH (c:Concept {id: id}) USING INDEX c:Concept(id)
RETURN collect([id, elementId(c)]) AS elements
