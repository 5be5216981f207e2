// Merges some of the authors who share an ORCID, or whose id has already been merged.
CALL () {
  MATCH (a:Author) WHERE a.orcid IS NOT NULL
  WITH a ORDER BY a.id
  WITH a.orcid AS orcid, collect(a) AS same WHERE size(same) > 1
  RETURN same[0] AS kept, same[1] AS twin
  UNION
  MATCH (kept:Author) WHERE kept.orcid IS NOT NULL AND kept.aliases IS NOT NULL
  UNWIND kept.aliases AS id
  MATCH (twin:Author {id: id}) USING INDEX twin:Author(id) WHERE twin.orcid IS NULL
  RETURN kept, twin
}
WITH twin, head(collect(kept)) AS kept LIMIT 5000
CALL (kept, twin) {
  MATCH (twin)-[old:WROTE]->(p)
  MERGE (kept)-[new:WROTE]->(p) ON CREATE SET new.position = old.position
}
CALL (kept, twin) {
  MATCH (twin)-[:AFFILIATED_WITH]->(i)
  MERGE (kept)-[:AFFILIATED_WITH]->(i)
}
SET kept.name = CASE WHEN [size(twin.name), twin.name] > [size(kept.name), kept.name] THEN twin.name ELSE kept.name END,
    kept.aliases = COLLECT {
      UNWIND coalesce(kept.aliases, []) + coalesce(twin.aliases, []) + twin.id AS id
      RETURN DISTINCT id ORDER BY id
    }
DETACH DELETE twin
