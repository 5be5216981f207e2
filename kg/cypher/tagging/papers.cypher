// All that a tagger reads of some papers and, if asked, which papers they cite or are cited by.
UNWIND $ids AS id
MATCH (p:Paper {id: id})
RETURN p.id AS id,
       CASE WHEN p.retracted THEN substring(p.title, size('RETRACTED: ')) ELSE coalesce(p.title, '') END AS title,
       coalesce(p.abstract, '') AS abstract,
       coalesce(p.keywords, []) AS keywords, coalesce(p.language, '') AS language,
       coalesce(head([(p)-[:PUBLISHED_IN]->(v) | v.id]), '') AS venue,
       [(a)-[:WROTE]->(p) | a.id] AS authors,
       [(p)-[:HAS_SUBJECT]->(c) | c.id] AS subjects,
       CASE WHEN $with_links THEN [(p)-[:CITES]-(other) | other.id] ELSE [] END AS linked
