// Gives each row of `p`, `matches` and `fit` its `citations` and `weighted` fit. A paper without a count is taken for a usual one.
WITH p, matches, fit, // include analysis/citations
AS citations
WITH collect([p, matches, fit, citations]) AS rows, percentileCont(citations, 0.5) AS usual
UNWIND rows AS row
WITH row[0] AS p, row[1] AS matches, row[2] AS fit, row[3] AS citations, row[2] * log(3 + coalesce(row[3], usual, 0)) AS weighted
