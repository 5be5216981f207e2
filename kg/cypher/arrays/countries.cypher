// The numbers of each country's papers.
MATCH (p:Paper) UNWIND p.countries AS country
RETURN country, collect(id(p)) AS nodes ORDER BY country
