// The claims of every paper that has names on it, and the nodes that stand for those now.
MATCH (p:Paper) WHERE p.institutions IS NOT NULL OR EXISTS { (p)-[:WROTE|PUBLISHED_IN]-() }
RETURN p.id AS id, p._claims AS claims,
       COLLECT { MATCH (a)-[wrote:WROTE]->(p) RETURN a.id ORDER BY wrote.position } AS authors,
       COLLECT { MATCH (p)-[:WRITTEN_AT]->(i) RETURN i.id ORDER BY i.id } AS institutions,
       [(p)-[:PUBLISHED_IN]->(v) | v.id] AS venues
