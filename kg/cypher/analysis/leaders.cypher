// The authors, institutions, countries or venues of some papers, ranked. $means are the citations of each year's average paper.
// include filters/papers
WITH coalesce(p.cited_by, COUNT { (p)<-[:CITES]-() }) AS citations, $means[toString(p.year)] AS mean, CASE $kind
  WHEN 'author' THEN [(a)-[:WROTE]->(p) | [a.id, a.name]]
  WHEN 'institution' THEN [(p)-[:WRITTEN_AT]->(i) | [i.id, i.name]]
  WHEN 'venue' THEN [(p)-[:PUBLISHED_IN]->(v) | [v.id, v.name]]
  ELSE [country IN coalesce(p.countries, []) | [country, country]]
END AS holders
UNWIND holders AS holder
WITH holder, citations, size(holders) AS sharers, CASE WHEN mean > 0 THEN citations / mean END AS relative
WHERE holder[0] <> coalesce($without, '')
WITH holder, {
  papers: count(*), fractional: round(sum(1.0 / sharers), 3), citations: sum(citations),
  normalised: round(1.0 * sum(relative), 3), impact: round(avg(relative), 3)
} AS figures
ORDER BY figures[$by] DESC, figures.papers DESC, holder[1], holder[0]
WITH collect(figures {.*, id: holder[0], name: coalesce(holder[1], holder[0])}) AS ranked
RETURN size(ranked) AS total, [row IN ranked[$offset..$offset + $limit] | row {.*, detail: coalesce(CASE $kind
  WHEN 'author' THEN head(COLLECT {
    MATCH (a:Author {id: row.id}) RETURN coalesce(a.institution, head([(a)-[:AFFILIATED_WITH]->(i) | i.name]))
  })
  WHEN 'institution' THEN head(COLLECT { MATCH (i:Institution {id: row.id}) RETURN i.country })
END, '')}] AS leaders
