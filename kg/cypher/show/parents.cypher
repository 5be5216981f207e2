// A concept's parents: its thesaurus's first, then the learned ones.
MATCH (:Concept {id: $id})-[edge:BROADER|CHILD_OF]->(other)
WHERE other.deprecated IS NULL
WITH other, edge ORDER BY type(edge)
WITH other, head(collect(edge)) AS edge
RETURN other.id AS id, other.name AS name, coalesce(edge.kind, 'given') AS detail, edge.score AS score
ORDER BY type(edge), detail, score DESC, name LIMIT $limit
