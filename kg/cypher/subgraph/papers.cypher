// The text, year and venue of the papers that pass a filter.
MATCH (p:Paper)
WHERE ($since IS NULL OR p._revision > $since)
  AND // include filters/passes
OPTIONAL MATCH (p)-[:PUBLISHED_IN]->(v)
RETURN [p.id, CASE WHEN p.retracted THEN substring(p.title, size('RETRACTED: ')) ELSE coalesce(p.title, '') END,
        CASE WHEN $abstracts THEN coalesce(p.abstract, '') ELSE '' END,
        coalesce(p.keywords, []), p.year, coalesce(v.id, ''), coalesce(v.name, ''),
        coalesce(p.language, ''), id(p)] AS fields
