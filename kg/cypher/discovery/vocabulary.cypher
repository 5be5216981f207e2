// The imported concepts under their imported names, rejected and merged ones too. A `heading` is
// a MeSH concept that may have come inside a paper's record.
MATCH (c:Concept {source: 'vocabulary'})
RETURN c.id AS id, coalesce(c._old_name, c.name) AS name, c.scheme AS scheme,
       [synonym IN coalesce(c.synonyms, []) WHERE NOT synonym IN coalesce(c._lent, [])] AS synonyms,
       c.deprecated IS NOT NULL AS deprecated,
       c.id STARTS WITH $mesh AND EXISTS { (c)<-[:HAS_SUBJECT]-() } AS heading
ORDER BY id
