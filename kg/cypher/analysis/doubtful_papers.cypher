// These pairs of papers with their titles, the most cited first. The less cited of a pair would be merged into the other.
UNWIND $pairs AS pair
MATCH (p:Paper) WHERE p.id IN pair[..2]
WITH pair, p ORDER BY coalesce(p.cited_by, 0), p.id
WITH pair, collect(p) AS both, sum(coalesce(p.cited_by, 0)) AS citations
RETURN both[0].id AS id, both[0].title AS name, both[1].id AS other, both[1].title AS other_name, null AS score,
       'they look like one work, but ' + pair[2] AS evidence
ORDER BY citations DESC, id LIMIT $limit
