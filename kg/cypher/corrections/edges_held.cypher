// Which of these pairs of child and parent have an edge.
UNWIND $pairs AS pair
MATCH (:Concept {id: pair[0]})-[:BROADER|CHILD_OF]->(:Concept {id: pair[1]})
RETURN DISTINCT pair
