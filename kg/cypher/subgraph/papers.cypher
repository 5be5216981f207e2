// The text, year and venue of the papers that pass a filter.
MATCH (p:Paper)
WHERE // include filters/passes
OPTIONAL MATCH (p)-[:PUBLISHED_IN]->(v)
RETURN // include subgraph/fields
AS fields
