// Makes each page's LINKS_TO and synonyms agree with its links and the redirects.
// With $titles, only for the pages that are, link to or are called by one of those or of their redirects.
WITH COLLECT {
  UNWIND $titles AS title
  MATCH (:WikiTitle {title: title})-[:REDIRECTS_TO*0..5]-(same) RETURN DISTINCT same.title
} AS titles
MATCH (page:Page)
WHERE $titles IS NULL OR page.title IN titles
  OR any(title IN coalesce(page._links, []) + coalesce(page.synonyms, []) WHERE title IN titles)
CALL (page) {
  SET page.synonyms = COLLECT { MATCH (page)<-[:REDIRECTS_TO*1..5]-(t) RETURN t.title AS title ORDER BY title }
  WITH page, [(page)-[:LINKS_TO]->(old) | old] AS linked, COLLECT {
    UNWIND page._links AS title
    MATCH (named:WikiTitle {title: title}) USING INDEX named:WikiTitle(title)
    UNWIND CASE WHEN named._redirect IS NULL THEN [named]
                ELSE [(named)-[:REDIRECTS_TO*1..5]->(reached) | reached] END AS target
    WITH target WHERE target:Page AND target <> page
    RETURN DISTINCT target
  } AS wanted
  FOREACH (edge IN [(page)-[edge:LINKS_TO]->(old) WHERE NOT old IN wanted | edge] | DELETE edge)
  FOREACH (target IN [target IN wanted WHERE NOT target IN linked] | CREATE (page)-[:LINKS_TO]->(target))
} IN TRANSACTIONS OF 1000 ROWS
