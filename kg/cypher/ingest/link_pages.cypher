// Makes each page's LINKS_TO and synonyms agree with its links and the redirects.
MATCH (page:Page)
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
