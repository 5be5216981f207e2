// Every author, with the ids of their institutions.
MATCH (a:Author)
RETURN a {.*, employers: COLLECT { MATCH (a)-[:AFFILIATED_WITH]->(i) RETURN i.id ORDER BY i.id }} AS node
