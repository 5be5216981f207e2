// Each concept and its parent in a thesaurus.
MATCH (child)-[:BROADER]->(parent)
RETURN [child.id, parent.id] AS edge
