// Every venue.
MATCH (n:Venue) RETURN properties(n) AS node
