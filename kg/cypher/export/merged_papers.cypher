// The source records of the papers that more than one record may have brought.
MATCH (p:Paper) WHERE size(p.files) > 1 OR p.aliases IS NOT NULL
RETURN p.id AS id, p._claims AS sources ORDER BY id
