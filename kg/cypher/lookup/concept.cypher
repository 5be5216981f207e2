// The concepts that a term names: by id, then name, then synonym, then translation. Old ids lead to their successors.
// A rejected concept gives a row without an id.
MATCH (named:Concept|RetiredConcept)
WITH named, CASE
  WHEN named.id = $term THEN 0
  WHEN toLower(named.name) = toLower($term) THEN 1
  WHEN $term IN named.synonyms THEN 2
  WHEN any(synonym IN named.synonyms WHERE toLower(synonym) = toLower($term)) THEN 3
  WHEN any(label IN named.translations WHERE toLower(substring(label, 3)) = toLower($term)) THEN 4
END AS rank
WHERE rank IS NOT NULL
OPTIONAL MATCH (named)-[:REPLACED_BY*]->(successor) WHERE successor.deprecated IS NULL
WITH coalesce(successor, named) AS current, rank
OPTIONAL MATCH (c:Concept {id: coalesce(current.merged_into, current.id)})
WITH c, min(rank) AS rank
RETURN c.id AS id, c.name AS name, rank
ORDER BY c IS NULL, rank, c.deprecated IS NOT NULL, COUNT { (c)<-[:HAS_SUBJECT|TAGGED]-() } DESC, id
