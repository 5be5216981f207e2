// The number, year and citations of every paper, whether it has references, and the highest number of any node.
CALL () {
  MATCH (p:Paper)
  RETURN collect(id(p)) AS nodes, collect(coalesce(p.year, 0)) AS years, collect(coalesce(p.cited_by, -1)) AS citations,
         collect(coalesce(p.reference_count, 0)) AS references
}
CALL () { MATCH (n) RETURN [max(id(n))] AS last }
RETURN nodes, years, citations, references, last
