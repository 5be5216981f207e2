// The text, year and venue of the papers that pass a filter.
MATCH (p:Paper)
WHERE ($since IS NULL OR p._revision > $since)
  AND ($first_year IS NULL OR p.year >= $first_year)
  AND ($last_year IS NULL OR p.year <= $last_year)
  AND ($type IS NULL OR toLower(p.type) = toLower($type))
  AND ($country IS NULL OR any(country IN p.countries WHERE toLower(country) = toLower($country)))
  AND ($institution IS NULL OR any(name IN p.institutions WHERE toLower(name) CONTAINS toLower($institution)))
OPTIONAL MATCH (p)-[:PUBLISHED_IN]->(v)
WITH p, v
WHERE $venue IS NULL OR v.id = $venue OR toLower(v.name) CONTAINS toLower($venue)
RETURN [p.id, CASE WHEN p.retracted THEN substring(p.title, size('RETRACTED: ')) ELSE coalesce(p.title, '') END,
        CASE WHEN $abstracts THEN coalesce(p.abstract, '') ELSE '' END,
        coalesce(p.keywords, []), p.year, coalesce(v.id, ''), coalesce(v.name, ''), id(p)] AS fields
