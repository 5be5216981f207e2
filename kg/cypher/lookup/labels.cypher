// The names and synonyms of the concepts in use, the most used first.
MATCH (c:Concept)
WHERE c.deprecated IS NULL
RETURN c.id AS id, c.name AS name, coalesce(c.synonyms, []) + // include lookup/translations
       AS synonyms
ORDER BY COUNT { (c)<-[:HAS_SUBJECT|TAGGED]-() } DESC, id
