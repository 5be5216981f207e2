// The id and name of each venue.
MATCH (v:Venue)
RETURN v.id AS id, v.name AS name
ORDER BY id
