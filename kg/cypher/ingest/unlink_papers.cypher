// Removes the aliases and imported edges of papers that are about to be written again,
// and returns the ids and keys by which they could be cited.
UNWIND $ids AS id
CALL (id) { MATCH (fragment:Fragment {id: id}) USING INDEX fragment:Fragment(id) DELETE fragment }
MATCH (p:Paper {id: id}) USING INDEX p:Paper(id)
REMOVE p._authors
WITH p
CALL (p) { MATCH (p)<-[:NAMES]-(alias) DETACH DELETE alias }
CALL (p) { MATCH (p)-[edge:WROTE|WRITTEN_AT|PUBLISHED_IN|HAS_SUBJECT|HAD_SUBJECT]-() DELETE edge }
UNWIND [p.id, p._title_key, p._page_key] + coalesce(p.aliases, []) + coalesce(p._shared_ids, []) AS key
RETURN collect(key) AS keys
