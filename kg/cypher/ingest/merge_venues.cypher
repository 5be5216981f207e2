// Merges venues known only by name into the one venue with an id that has that name.
MATCH (twin:Venue) WHERE twin.id STARTS WITH 'name:'
WITH twin, COLLECT { MATCH (v:Venue {_key: twin._key}) USING INDEX v:Venue(_key) WHERE NOT v.id STARTS WITH 'name:' RETURN v } AS fits
WHERE size(fits) = 1
WITH twin, fits[0] AS kept LIMIT 200
CALL (kept, twin) {
  MATCH (p)-[:PUBLISHED_IN]->(twin)
  CREATE (p)-[:PUBLISHED_IN]->(kept)
}
DETACH DELETE twin
