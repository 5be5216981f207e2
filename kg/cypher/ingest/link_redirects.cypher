// Points each redirect at the title that it names.
MATCH (t:WikiTitle) WHERE t._redirect IS NOT NULL OR EXISTS { (t)-[:REDIRECTS_TO]->() }
CALL (t) {
  CALL (t) { MATCH (t)-[edge:REDIRECTS_TO]->() DELETE edge }
  MATCH (target:WikiTitle {title: t._redirect}) USING INDEX target:WikiTitle(title)
  CREATE (t)-[:REDIRECTS_TO]->(target)
} IN TRANSACTIONS OF 20000 ROWS
