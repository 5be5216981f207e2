// The papers on $least or more of the concepts $ids, or on concepts under them, best first.
UNWIND $ids AS id
MATCH (asked:Concept {id: id})
CALL (asked) {
  MATCH (asked)<-[:BROADER|CHILD_OF*0..30]-(c) WHERE $narrower OR c = asked
  WITH DISTINCT c
  CALL (c) {
    MATCH (c)<-[link:HAS_SUBJECT|TAGGED]-(p) RETURN p, link
    UNION ALL
    MATCH (:Concept {merged_into: c.id})<-[link:HAS_SUBJECT]-(p) RETURN p, link
  }
  WITH c, p, link
  WHERE ($first_year IS NULL OR p.year >= $first_year)
    AND ($last_year IS NULL OR p.year <= $last_year)
    AND ($type IS NULL OR toLower(p.type) = toLower($type))
    AND ($country IS NULL OR any(country IN p.countries WHERE toLower(country) = toLower($country)))
    AND ($institution IS NULL OR any(name IN p.institutions WHERE toLower(name) CONTAINS toLower($institution)))
    AND ($venue IS NULL OR EXISTS {
      (p)-[:PUBLISHED_IN]->(v) WHERE v.id = $venue OR toLower(v.name) CONTAINS toLower($venue)
    })
  // A paper that names the concept in its title is about it, not merely touching on it.
  WITH p, c, coalesce(link.score, 1.0) * CASE c WHEN asked THEN 1.0 ELSE 0.6 END
       * CASE WHEN toLower(p.title) CONTAINS toLower(c.name) THEN 1.0 ELSE 0.5 END AS fit
  RETURN p, max([fit, c.name]) AS best
}
WITH p, sum(best[0]) / size($ids) AS fit, collect(best[1]) AS concepts WHERE size(concepts) >= $least
WITH p, fit, concepts, coalesce(p.cited_by, COUNT { (p)<-[:CITES]-() }) AS citations
WITH p, concepts, citations, fit * log(3 + citations) AS score
ORDER BY score DESC, p.year DESC, p.id LIMIT $limit
OPTIONAL MATCH (p)-[:PUBLISHED_IN]->(v)
RETURN p.id AS paper, p.title AS title, p.year AS year,
       COLLECT { MATCH (a)-[wrote:WROTE]->(p) RETURN a.name ORDER BY wrote.position } AS authors,
       v.name AS venue, citations, concepts, round(score, 4) AS score, p.type AS type, p.doi AS doi,
       p.volume AS volume, p.page AS page, p.abstract AS abstract
ORDER BY score DESC, year DESC, paper
