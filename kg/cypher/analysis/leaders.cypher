// The authors, institutions, countries or venues of some papers, ranked. $means are the citations of each year's average paper.
// A ranking by impact holds only those with $fewest papers that it can be told for, or with as many as anybody has.
// include filters/papers
WITH // include analysis/citations
AS citations, $means[toString(p.year)] AS mean, CASE $kind
  WHEN 'author' THEN [(a)-[:WROTE]->(p) | [a.id, a.name]]
  WHEN 'institution' THEN [(p)-[:WRITTEN_AT]->(i) | [i.id, i.name]]
  WHEN 'venue' THEN [(p)-[:PUBLISHED_IN]->(v) | [v.id, v.name]]
  ELSE [country IN coalesce(p.countries, []) | [country, country]]
END AS holders
UNWIND holders AS holder
WITH holder, citations, size(holders) AS sharers, CASE WHEN mean > 0 THEN citations / mean END AS relative
WHERE holder[0] <> coalesce($without, '')
WITH holder, {
  papers: count(*), fractional: round(sum(1.0 / sharers), 3), impact: round(avg(relative), 3),
  with_count: count(citations), citations: CASE WHEN count(citations) > 0 THEN sum(citations) END,
  compared: count(relative), normalised: CASE WHEN count(relative) > 0 THEN round(sum(relative), 3) END
} AS figures
ORDER BY coalesce(figures[$by], -1) DESC, figures.papers DESC, holder[1], holder[0]
WITH collect(figures {.*, id: holder[0], name: coalesce(holder[1], holder[0])}) AS everyone, max(figures.compared) AS most
WITH [row IN everyone WHERE $by <> 'impact' OR row.compared >= $fewest OR 0 < row.compared = most] AS ranked
RETURN size(ranked) AS total, [row IN ranked[$offset..$offset + $limit] | row {.*, detail: coalesce(CASE $kind
  WHEN 'author' THEN head(COLLECT {
    MATCH (a:Author {id: row.id}) RETURN coalesce(a.institution, head([(a)-[:AFFILIATED_WITH]->(i) | i.name]))
  })
  WHEN 'institution' THEN head(COLLECT { MATCH (i:Institution {id: row.id}) RETURN i.country })
END, '')}] AS leaders
