// Points redirects at the titles that they name: all of them, or those that are or name one of $titles.
MATCH (t:WikiTitle) WHERE ($titles IS NULL OR t.title IN $titles OR t._redirect IN $titles)
  AND (t._redirect IS NOT NULL OR EXISTS { (t)-[:REDIRECTS_TO]->() })
CALL (t) {
  CALL (t) { MATCH (t)-[edge:REDIRECTS_TO]->() DELETE edge }
  MATCH (target:WikiTitle {title: t._redirect}) USING INDEX target:WikiTitle(title)
  CREATE (t)-[:REDIRECTS_TO]->(target)
} IN TRANSACTIONS OF 20000 ROWS
