// The name of some concepts, authors or venues, and their number of papers.
MATCH (n:Concept) WHERE n.id IN $concepts RETURN [n.id, n.name] AS fields
UNION ALL MATCH (n:Author) WHERE n.id IN $authors RETURN [n.id, n.name, COUNT { (n)-[:WROTE]->() }] AS fields
UNION ALL MATCH (n:Venue) WHERE n.id IN $venues RETURN [n.id, n.name, COUNT { (n)<-[:PUBLISHED_IN]-() }] AS fields
