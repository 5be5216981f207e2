// The text, year and venue of every paper. It is far quicker to plan without the filters.
MATCH (p:Paper)
OPTIONAL MATCH (p)-[:PUBLISHED_IN]->(v)
RETURN // include subgraph/fields
AS fields
