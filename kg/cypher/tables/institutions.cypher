// Every institution.
MATCH (i:Institution) RETURN i.id AS id, i.name AS name, i.country AS country
