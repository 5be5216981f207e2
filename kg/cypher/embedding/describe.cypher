// The name of some concepts, papers, authors or venues, and their year or number of papers.
MATCH (n:Concept) WHERE n.id IN $concepts RETURN [n.id, n.name] AS fields
UNION ALL MATCH (n:Paper) WHERE n.id IN $papers RETURN [n.id, n.title, n.year] AS fields
UNION ALL MATCH (n:Author) WHERE n.id IN $authors RETURN [n.id, n.name, COUNT { (n)-[:WROTE]->() }] AS fields
UNION ALL MATCH (n:Venue) WHERE n.id IN $venues RETURN [n.id, n.name, COUNT { (n)<-[:PUBLISHED_IN]-() }] AS fields
