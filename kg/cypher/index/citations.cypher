// What each of some papers cites, with itself if it is cited, and how often it is cited.
UNWIND $ids AS id
MATCH (p:Paper {id: id}) USING INDEX p:Paper(id)
RETURN collect([[(p)-[:CITES|REFERS_TO]->(cited) | cited.id] + CASE WHEN EXISTS { (p)<-[:CITES]-() } THEN [p.id] ELSE [] END,
                // include analysis/citations
]) AS papers
