// The papers whose institutions or venue may have to change, with the nodes that stand for those now.
MATCH (p:Paper)
WHERE $all OR p._moved OR (coalesce(p._revision, 0) >= $since AND p.institutions IS NOT NULL)
RETURN p.id AS id, p._claims AS sources,
       COLLECT { MATCH (p)-[:WRITTEN_AT]->(i) RETURN i.id ORDER BY i.id } AS institutions,
       [(p)-[:PUBLISHED_IN]->(v) | v.id] AS venues
