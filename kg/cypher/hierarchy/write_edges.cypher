// Writes learned edges.
UNWIND $rows AS row
MATCH (child:Concept {id: row.child}), (parent:Concept {id: row.parent})
CREATE (child)-[:CHILD_OF {kind: row.kind, score: row.score, evidence: row.evidence}]->(parent)
