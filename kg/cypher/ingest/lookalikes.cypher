// The papers that have one of their keys for duplicates in common, a row a key.
UNWIND $keys AS name
CALL (name) {
  MATCH (p:Paper) WHERE p[name] IS NOT NULL
  WITH p[name] AS key, collect(p) AS alike WHERE 1 < size(alike) <= $most
  RETURN key, alike
}
WITH name, key, alike ORDER BY name, key
RETURN [p IN alike | [p.id, p._claims]] AS papers
