// The authors who go by several ids or spellings.
MATCH (a:Author) WHERE a.aliases IS NOT NULL
UNWIND a.aliases AS alias
RETURN a.id AS id, alias, a.name AS name, a.orcid AS orcid ORDER BY id, alias
