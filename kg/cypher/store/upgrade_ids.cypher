// Format 1 did not list the ids that papers share, let a correction name its paper by an alias,
// and wrote down the tagger's default encoder as if it had been chosen.
CALL () {
  MATCH (s:Stage {name: 'tag'})
  SET s.options = replace(s.options, '"encoder":"sentence-transformers/all-MiniLM-L6-v2"', '"encoder":""')
}
CALL () {
  MATCH (c:Correction), (:Alias {id: c.paper})-[:NAMES]->(p) SET c.paper = p.id
}
CALL () {
  MATCH (p:Paper) WHERE p.id CONTAINS '@' RETURN p, p.id AS id
  UNION
  MATCH (alias:Alias)-[:NAMES]->(p) WHERE alias.id CONTAINS '@' OR alias.id CONTAINS ' ' RETURN p, alias.id AS id
}
WITH p, CASE
  WHEN id =~ '(?s)doi:\\S+ .*' THEN split(id, ' ')[0]
  WHEN id =~ '(?s).*@[0-9a-f]{8}' THEN left(id, size(id) - 9)
END AS shared ORDER BY shared
WITH p, collect(DISTINCT shared) AS ids WHERE ids <> []
SET p._shared_ids = ids
