// The concepts with these ids, or else all, as they would be without corrections.
CALL () {
  UNWIND $ids AS id MATCH (c:Concept {id: id}) RETURN c
  UNION
  UNWIND $ids AS id MATCH (c:RetiredConcept {id: id}) RETURN c
  UNION
  MATCH (c:Concept|RetiredConcept) WHERE $ids IS NULL RETURN c
}
RETURN c.id AS id, coalesce(c._old_name, c.name) AS name, c.scheme AS scheme, c.source AS source,
       [synonym IN coalesce(c.synonyms, []) WHERE NOT synonym IN coalesce(c._lent, [])] + // include lookup/translations
       AS synonyms,
       c._claims IS NOT NULL AS in_vocabulary, c.deprecated IS NOT NULL AS deprecated,
       [(c)-[:REPLACED_BY*]->(successor) WHERE successor.deprecated IS NULL | successor.id] AS successors
ORDER BY id
