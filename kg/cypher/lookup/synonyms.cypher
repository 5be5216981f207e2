// The name and synonyms of each concept that one of some phrases names. An acronym must have its capitals.
MATCH (c:Concept) WHERE c.synonyms <> []
WITH [c.name] + c.synonyms AS labels
WHERE any(label IN labels WHERE CASE WHEN label = toUpper(label) THEN label IN $phrases ELSE toLower(label) IN $lower END)
RETURN labels ORDER BY labels LIMIT 50
