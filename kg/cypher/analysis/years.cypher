// How many papers there are of each year. Those without one come last.
// include filters/papers
RETURN p.year AS year, count(*) AS papers ORDER BY year
