// Each author, institution or venue `n`, as $kind says.
CALL () {
  UNWIND CASE $kind WHEN 'author' THEN [1] ELSE [] END AS _ MATCH (n:Author) RETURN n
  UNION ALL
  UNWIND CASE $kind WHEN 'institution' THEN [1] ELSE [] END AS _ MATCH (n:Institution) RETURN n
  UNION ALL
  UNWIND CASE $kind WHEN 'venue' THEN [1] ELSE [] END AS _ MATCH (n:Venue) RETURN n
}
