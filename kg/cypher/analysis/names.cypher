// What search finds besides concepts: for each kind, lists of id, name, weight and a detail.
MATCH (p:Paper) WHERE p.title IS NOT NULL
RETURN ['paper', p.id, p.title, // include analysis/citations
, toString(p.year)] AS fields
UNION ALL
MATCH (a:Author) RETURN ['author', a.id, coalesce(a.name, a.id), COUNT { (a)-[:WROTE]->() }, a.institution] AS fields
UNION ALL
MATCH (i:Institution) RETURN ['institution', i.id, i.name, COUNT { (i)<-[:WRITTEN_AT]-() }, null] AS fields
UNION ALL
MATCH (t:Theme|Subtheme) RETURN ['theme', t.id, t.name, COUNT { (t)<-[:IN_THEME|IN_SUBTHEME]-(:Paper) }, null] AS fields
UNION ALL
MATCH (v:Venue) RETURN ['venue', v.id, coalesce(v.name, v.id), COUNT { (v)<-[:PUBLISHED_IN]-() }, null] AS fields
