// A paper, then those that it cites or is cited by, with all that a tagger reads of them.
MATCH (paper:Paper {id: $id})
UNWIND [paper] + COLLECT {
  MATCH (paper)-[:CITES]-(other) WHERE other <> paper RETURN DISTINCT other ORDER BY other.id
} AS p
RETURN p.id AS id, coalesce(p.title, '') AS title, coalesce(p.abstract, '') AS abstract,
       coalesce(p.keywords, []) AS keywords,
       coalesce(head([(p)-[:PUBLISHED_IN]->(v) | v.id]), '') AS venue,
       [(a)-[:WROTE]->(p) | a.id] AS authors,
       [(p)-[:HAS_SUBJECT]->(c) | coalesce(c.merged_into, c.id)] AS subjects
