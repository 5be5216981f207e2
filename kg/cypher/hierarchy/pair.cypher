// The learned edge between two concepts, the shortest path up from one to the other, and papers on both.
MATCH (child:Concept {id: $child}), (parent:Concept {id: $parent})
OPTIONAL MATCH (child)-[edge:CHILD_OF]->(parent)
OPTIONAL MATCH up = shortestPath((child)-[:CHILD_OF|BROADER*..30]->(parent))
RETURN properties(edge) AS edge,
       EXISTS { (child)-[:BROADER]->(parent) } AS given,
       EXISTS { (parent)-[:CHILD_OF|BROADER*..30]->(child) } AS reversed,
       [concept IN nodes(up) | concept.name] AS path,
       COLLECT {
         MATCH (child)<-[first:HAS_SUBJECT|TAGGED]-(paper)-[second:HAS_SUBJECT|TAGGED]->(parent)
         WITH paper, max(coalesce(first.score, 1.0) * coalesce(second.score, 1.0)) AS weight
         WHERE paper.title IS NOT NULL
         RETURN paper.title ORDER BY weight DESC, paper.id LIMIT 3
       } AS titles
