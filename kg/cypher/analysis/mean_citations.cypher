// The citations of each year's average paper.
MATCH (p:Paper) WHERE p.year IS NOT NULL
RETURN toString(p.year) AS year, avg(// include analysis/citations
) AS mean
