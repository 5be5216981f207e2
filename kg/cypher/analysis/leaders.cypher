// A page of ranked authors, institutions or venues. An author has an institution, and that has a country.
// include arrays/ranked
RETURN entry, n.id AS id, coalesce(n.name, n.id) AS name, coalesce(CASE
  WHEN n:Author THEN coalesce(n.institution, head([(n)-[:AFFILIATED_WITH]->(i) | i.name]))
  WHEN n:Institution THEN n.country
END, '') AS detail
ORDER BY place
