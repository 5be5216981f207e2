// The claims of the papers that more than one record may have brought.
MATCH (p:Paper) WHERE size(p.files) > 1 OR p.aliases IS NOT NULL
RETURN p.id AS id, p._claims AS claims ORDER BY id
