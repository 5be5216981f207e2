// Points merged concepts at their targets, which gain their names as synonyms.
UNWIND $rows AS row
CALL (row) {
  MATCH (c:Concept {id: row.id}), (target:Concept {id: row.value})
  SET c.merged_into = target.id
  WITH target, coalesce(target.synonyms, []) AS synonyms, [c.name] + coalesce(c.synonyms, []) AS names
  WITH target, synonyms,
       COLLECT { UNWIND names AS name WITH name WHERE NOT name IN synonyms + target.name RETURN DISTINCT name } AS lent
  SET target._lent = coalesce(target._lent, []) + lent, target.synonyms = synonyms + lent
}
