// Whether the paper `p` passes the filters.
($first_year IS NULL OR p.year >= $first_year)
AND ($last_year IS NULL OR p.year <= $last_year)
AND ($type IS NULL OR toLower(p.type) = toLower($type))
AND ($country IS NULL OR any(country IN p.countries WHERE toLower(country) = toLower($country)))
AND ($institution IS NULL OR EXISTS {
  (p)-[:WRITTEN_AT]->(place) WHERE place.id = $institution
    OR any(name IN [place.name] + coalesce(place.synonyms, []) WHERE toLower(name) CONTAINS toLower($institution))
    OR any(key IN place._keys WHERE key CONTAINS $institution_keys[0] OR key IN $institution_keys)
})
AND ($venue IS NULL OR EXISTS {
  (p)-[:PUBLISHED_IN]->(outlet) WHERE outlet.id = $venue
    OR any(name IN [outlet.name] + coalesce(outlet.synonyms, []) WHERE toLower(name) CONTAINS toLower($venue))
})
AND ($theme IS NULL OR EXISTS { (p)-[:IN_THEME|IN_SUBTHEME]->(group) WHERE group.id = $theme })
