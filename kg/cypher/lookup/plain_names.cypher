// The names, in lower case, that lead `lookup/concept` straight to one concept in use.
MATCH (c:Concept|RetiredConcept)
UNWIND [toLower(c.id), toLower(c.name)] AS name
WITH name, collect(DISTINCT c) AS named WHERE size(named) = 1
WITH name, named[0] AS c
WHERE c:Concept AND c.deprecated IS NULL AND name = toLower(c.name) AND NOT EXISTS { (c)-[:REPLACED_BY]->() }
RETURN collect([name, [c.id, c.name]]) AS names
