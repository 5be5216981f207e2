// The claims of the papers that have one of these ids among their references.
MATCH (p:Paper) WHERE any(id IN p._references WHERE id IN $ids)
RETURN p.id AS id, p._claims AS claims
