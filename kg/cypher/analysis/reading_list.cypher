// The papers on $least or more of the concepts, best first. $families lists what counts for each.
UNWIND $asked AS asked
CALL (asked) {
  UNWIND $families[asked] AS id
  MATCH (c:Concept {id: id})<-[link:HAS_SUBJECT|TAGGED]-(p)
  WHERE ($first_year IS NULL OR p.year >= $first_year)
    AND ($last_year IS NULL OR p.year <= $last_year)
    AND ($type IS NULL OR toLower(p.type) = toLower($type))
    AND ($country IS NULL OR any(country IN p.countries WHERE toLower(country) = toLower($country)))
    AND ($institution IS NULL OR any(name IN p.institutions WHERE toLower(name) CONTAINS toLower($institution)))
    AND ($venue IS NULL OR EXISTS {
      (p)-[:PUBLISHED_IN]->(v) WHERE v.id = $venue OR toLower(v.name) CONTAINS toLower($venue)
    })
  // A paper that names the concept in its title is about it, not merely touching on it.
  WITH p, c, coalesce(link.score, 1.0) * CASE c.id WHEN asked THEN 1.0 ELSE 0.6 END
       * CASE WHEN toLower(p.title) CONTAINS toLower(c.name) THEN 1.0 ELSE 0.5 END AS fit
  RETURN p, max([fit, c.name, c.id]) AS best
}
WITH p, sum(best[0]) / size($asked) AS fit, collect(best) AS matches WHERE size(matches) >= $least
WITH p, fit, matches, coalesce(p.cited_by, COUNT { (p)<-[:CITES]-() }) AS citations
WITH p, matches, citations, fit * log(3 + citations) AS score
ORDER BY score DESC, p.year DESC, p.id LIMIT $limit
OPTIONAL MATCH (p)-[:PUBLISHED_IN]->(v)
RETURN p.id AS paper, p.title AS title, p.year AS year,
       COLLECT { MATCH (a)-[wrote:WROTE]->(p) RETURN a.name ORDER BY wrote.position } AS authors,
       v.name AS venue, citations, [best IN matches | best[1]] AS concepts, round(score, 4) AS score, p.type AS type, p.doi AS doi,
       p.volume AS volume, p.page AS page, p.abstract AS abstract, matches[0][2] AS concept
ORDER BY score DESC, year DESC, paper
