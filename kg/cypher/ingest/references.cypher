// What papers cite, beside the edges that they have now. With $ids, only as far as those ids are concerned.
// An id that one paper has needs no matching. The ids in $shared and the references given as text come with the claims.
MATCH (p:Paper)
WHERE CASE WHEN $has_text THEN true
           WHEN $ids IS NULL THEN p._references IS NOT NULL OR COUNT { (p)-[:CITES]->() } + COUNT { (p)-[:REFERS_TO]->() } > 0
           ELSE p.id IN $ids OR any(id IN p._references WHERE id IN $ids OR id IN $shared) END
WITH p, [id IN coalesce(p._references, []) WHERE NOT id IN $shared | [id, coalesce(
  head(COLLECT { MATCH (cited:Paper {id: id}) USING INDEX cited:Paper(id) RETURN cited.id }),
  head(COLLECT { MATCH (alias:Alias {id: id})-[:NAMES]->(cited) USING INDEX alias:Alias(id) RETURN cited.id })
)]] AS found
RETURN p.id AS id,
       [pair IN found WHERE pair[1] IS NOT NULL | pair[1]] AS known,
       // Dimensions gives each of its references as text too.
       [pair IN found WHERE pair[1] IS NULL AND ($ids IS NULL OR pair[0] IN $ids)
                            AND NOT (p._cites_text IS NOT NULL AND pair[0] STARTS WITH 'pub.') | pair[0]] AS unknown,
       [(p)-[:CITES]->(cited) | cited.id] AS papers,
       [(p)-[:REFERS_TO]->(work) WHERE $ids IS NULL OR work.id IN $ids | work.id] AS works,
       CASE WHEN $has_text OR any(id IN p._references WHERE id IN $shared) THEN p._claims END AS claims
