// Every venue.
MATCH (v:Venue) RETURN v.id AS id, v.name AS name, v.kind AS kind
