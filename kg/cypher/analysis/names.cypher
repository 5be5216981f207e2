// What search finds besides concepts: for each kind, lists of id, name, weight and year.
MATCH (p:Paper) WHERE p.title IS NOT NULL
RETURN ['paper', p.id, p.title, coalesce(p.cited_by, COUNT { (p)<-[:CITES]-() }), p.year] AS fields
UNION ALL
MATCH (a:Author) RETURN ['author', a.id, coalesce(a.name, a.id), COUNT { (a)-[:WROTE]->() }, null] AS fields
UNION ALL
MATCH (v:Venue) RETURN ['venue', v.id, coalesce(v.name, v.id), COUNT { (v)<-[:PUBLISHED_IN]-() }, null] AS fields
