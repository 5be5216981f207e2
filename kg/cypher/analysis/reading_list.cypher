// The papers on $least or more of the concepts, best first. $families lists what counts for each,
// and $stems has each name as a title might have it, without its hyphens, spaces and plural.
UNWIND $asked AS asked
CALL (asked) {
  UNWIND $families[asked] AS id
  MATCH (c:Concept {id: id})<-[link:HAS_SUBJECT|TAGGED]-(p)
  WHERE // include filters/passes
  // A paper that names the concept in its title is about it, not merely touching on it.
  WITH p, c, coalesce(link.score, 1.0) * CASE c.id WHEN asked THEN 1.0 ELSE 0.6 END
       * CASE WHEN replace(replace(toLower(p.title), '-', ''), ' ', '') CONTAINS $stems[id] THEN 1.0 ELSE 0.5 END AS fit
  RETURN p, max([fit, c.name, c.id]) AS best
}
WITH p, sum(best[0]) / size($asked) AS fit, collect(best) AS matches WHERE size(matches) >= $least
// include analysis/weighted_fit
WITH p, matches, weighted AS score
// include analysis/page_of_papers
