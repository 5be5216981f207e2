// Some papers in a given order. Each of the $rows is an id and a score.
UNWIND range(0, size($rows) - 1) AS place
MATCH (p:Paper {id: $rows[place][0]}) USING INDEX p:Paper(id)
WITH p, place, $rows[place][1] AS score, [] AS matches, $total AS total
// include analysis/listed_paper
