// One page of the rows of `p`, `score` and `matches`, best first, each with the total.
WITH p, score, matches ORDER BY score DESC, p.year DESC, p.id
WITH collect([p, score, matches]) AS ranked
WITH size(ranked) AS total, ranked[$offset..$offset + $limit] AS page
UNWIND range(0, size(page) - 1) AS place
WITH total, place, page[place][0] AS p, page[place][1] AS score, page[place][2] AS matches
// include analysis/listed_paper
