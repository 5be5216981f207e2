// What papers cite, beside the edges that they have now. With $ids, only as far as those ids are concerned.
// An id that one paper has needs no matching. The ids in $shared and the references given as text come with the source records.
MATCH (p:Paper)
WHERE CASE WHEN $has_text THEN true
           WHEN $ids IS NULL THEN p._references IS NOT NULL OR COUNT { (p)-[:CITES]->() } + COUNT { (p)-[:REFERS_TO]->() } > 0
           ELSE p.id IN $ids OR any(id IN p._references WHERE id IN $ids OR id IN $shared) END
WITH p, [id IN coalesce(p._references, []) WHERE NOT id IN $shared | [id, // include ingest/paper_with_id
]] AS found, CASE WHEN $has_text OR any(id IN p._references WHERE id IN $shared) THEN p._claims END AS sources
WITH p, sources, [pair IN found WHERE pair[1] <> p | pair[1]] AS known, [(p)-[:CITES]->(cited) | cited] AS papers,
     // Dimensions gives each of its references as text too.
     [pair IN found WHERE pair[1] IS NULL AND ($ids IS NULL OR pair[0] IN $ids)
                          AND NOT (p._cites_text IS NOT NULL AND pair[0] STARTS WITH 'pub.') | pair[0]] AS unknown,
     [(p)-[:REFERS_TO]->(work) WHERE $ids IS NULL OR work.id IN $ids | work.id] AS works
// Without source records, nothing else bears on an edge that is right already.
WITH p, sources, unknown, works, [cited IN known WHERE sources IS NOT NULL OR NOT cited IN papers | cited.id] AS known,
     [cited IN papers WHERE sources IS NOT NULL OR NOT cited IN known | cited.id] AS papers
WHERE sources IS NOT NULL OR known + papers + unknown + works <> []
RETURN p.id AS id, known, papers, unknown, works, sources
