// Every institution.
MATCH (n:Institution) RETURN properties(n) AS node
