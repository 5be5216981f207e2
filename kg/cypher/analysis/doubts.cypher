// The authors, institutions or venues that may be another one, and whether together they would be among the leaders.
CALL () {
  // include lookup/of_kind
  WITH COUNT { (n)-[:WROTE|WRITTEN_AT|PUBLISHED_IN]-() } AS papers ORDER BY papers DESC LIMIT $leaders
  RETURN min(papers) AS least
}
// include lookup/of_kind
WITH least, n, substring(n._doubt, 5) AS id WHERE n._doubt IS NOT NULL
MATCH (other:Author|Institution|Venue {id: id}) WHERE labels(other) = labels(n)
WITH least, toFloat(left(n._doubt, 4)) AS chance,
     [each IN [n, other] | each {.id, .name, detail: coalesce(each.institution, each.country),
                                 papers: COUNT { (each)-[:WROTE|WRITTEN_AT|PUBLISHED_IN]-() }}] AS pair
RETURN pair[0] AS one, pair[1] AS other, chance, pair[0].papers + pair[1].papers >= least AS leads
ORDER BY leads DESC, chance DESC, one.id LIMIT $limit
