// A concept's children: kinds of it before topics under it, the most used first.
MATCH (:Concept {id: $id})<-[edge:BROADER|CHILD_OF]-(other)
WHERE other.deprecated IS NULL
WITH other, edge ORDER BY type(edge)
WITH other, head(collect(edge)) AS edge
RETURN other.id AS id, other.name AS name, coalesce(edge.kind, 'given') AS detail, edge.score AS score
ORDER BY detail = 'topic', COUNT { (other)<-[:HAS_SUBJECT|TAGGED]-() } DESC, name LIMIT $limit
