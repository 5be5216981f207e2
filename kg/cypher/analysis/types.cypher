// The types of document that there are, the commonest first.
MATCH (p:Paper) WHERE p.type IS NOT NULL
RETURN p.type AS type, count(*) AS papers ORDER BY papers DESC, type
