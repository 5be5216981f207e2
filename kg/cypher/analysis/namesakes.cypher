// The authors who have one of $ids, or who may have one of $words in their name.
// Only a short name in plain ASCII, with no apostrophe, is sure to show its folded words.
MATCH (a:Author) WHERE EXISTS { (a)-[:WROTE]->() }
WITH a, coalesce(a.name, a.id) AS name, any(id IN [a.id, coalesce(a.orcid, a.id)] + coalesce(a.aliases, []) WHERE id IN $ids) AS has_id
WHERE has_id OR any(word IN $words WHERE toLower(name) CONTAINS word) OR NOT name =~ '[ -&(-~]{0,100}'
RETURN a.id AS id, name, has_id
