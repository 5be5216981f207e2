// The edges of one $kind, in parts. Each is one integer, which holds the numbers of both its ends.
UNWIND CASE $kind WHEN 'subjects' THEN [1] END AS _ MATCH (p)-[:HAS_SUBJECT]->(n)
RETURN id(p) / 65536 AS part, collect(id(p) * 4294967296 + id(n)) AS edges
UNION ALL
UNWIND CASE $kind WHEN 'tags' THEN [1] END AS _ MATCH (p)-[:TAGGED]->(n)
RETURN id(p) / 65536 AS part, collect(id(p) * 4294967296 + id(n)) AS edges
UNION ALL
UNWIND CASE $kind WHEN 'themes' THEN [1] END AS _ MATCH (p)-[:IN_THEME|IN_SUBTHEME]->(n)
RETURN id(p) / 65536 AS part, collect(id(p) * 4294967296 + id(n)) AS edges
UNION ALL
UNWIND CASE $kind WHEN 'author' THEN [1] END AS _ MATCH (p)<-[:WROTE]-(n)
RETURN id(p) / 65536 AS part, collect(id(p) * 4294967296 + id(n)) AS edges
UNION ALL
UNWIND CASE $kind WHEN 'institution' THEN [1] END AS _ MATCH (p)-[:WRITTEN_AT]->(n)
RETURN id(p) / 65536 AS part, collect(id(p) * 4294967296 + id(n)) AS edges
UNION ALL
UNWIND CASE $kind WHEN 'venue' THEN [1] END AS _ MATCH (p)-[:PUBLISHED_IN]->(n)
RETURN id(p) / 65536 AS part, collect(id(p) * 4294967296 + id(n)) AS edges
UNION ALL
UNWIND CASE $kind WHEN 'citations' THEN [1] END AS _ MATCH (p)-[:CITES]->(n)
RETURN id(p) / 65536 AS part, collect(id(p) * 4294967296 + id(n)) AS edges
UNION ALL
UNWIND CASE $kind WHEN 'works' THEN [1] END AS _ MATCH (p)-[:REFERS_TO]->(n)
RETURN id(p) / 65536 AS part, collect(id(p) * 4294967296 + id(n)) AS edges
