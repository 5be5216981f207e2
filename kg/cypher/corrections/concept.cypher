// The concept with this id, as it would be without corrections.
MATCH (c:Concept {id: $id})
RETURN c.id AS id, coalesce(c._old_name, c.name) AS name, c.scheme AS scheme, c.source AS source,
       [synonym IN coalesce(c.synonyms, []) WHERE NOT synonym IN coalesce(c._lent, [])] AS synonyms
