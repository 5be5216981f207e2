// A page of some $nodes `n` by their $ranks, each with its `place` on the page, its `entry` and its `score`.
// Ties go by id, or first $by_name.
UNWIND range(0, size($nodes) - 1) AS at
MATCH (n) WHERE id(n) = $nodes[at]
WITH n, at ORDER BY $ranks[at], CASE WHEN $by_name THEN n.name END, n.id SKIP $offset LIMIT $limit
WITH collect([n, at]) AS page
UNWIND range(0, size(page) - 1) AS place
WITH place, page[place][0] AS n, $entries[page[place][1]] AS entry, $scores[page[place][1]] AS score
