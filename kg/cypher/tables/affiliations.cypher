// Who has worked where.
MATCH (a:Author)-[:AFFILIATED_WITH]->(i:Institution) RETURN a.id AS author, i.id AS institution
