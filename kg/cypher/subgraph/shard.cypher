// Some papers, each with those of its lists that are wanted.
UNWIND $ids AS id
MATCH (p:Paper {id: id}) USING INDEX p:Paper(id)
OPTIONAL MATCH (p)-[:PUBLISHED_IN]->(v)
RETURN collect(// include subgraph/fields
+ [CASE WHEN $authors THEN [(a)-[:WROTE]->(p) | a.id] END,
   CASE WHEN $subjects THEN [(p)-[:HAS_SUBJECT]->(c) | c.id] END,
   CASE WHEN $tags THEN [(p)-[:TAGGED]->(c) | c.id] END,
   CASE WHEN $linked THEN [(p)-[:CITES]-(other) | other.id] END]) AS papers
