// Removes the aliases and imported edges of papers that are about to be written again. Their citations stay,
// and the ids that they had and cited are noted as in write_papers.
UNWIND $ids AS id
CALL (id) { MATCH (fragment:Fragment {id: id}) USING INDEX fragment:Fragment(id) DELETE fragment }
MATCH (p:Paper {id: id}) USING INDEX p:Paper(id)
REMOVE p._authors
WITH p
CALL (p) { MATCH (p)<-[:NAMES]-(alias) DETACH DELETE alias }
CALL (p) { MATCH (p)-[edge:WROTE|WRITTEN_AT|PUBLISHED_IN|HAS_SUBJECT|HAD_SUBJECT]-() DELETE edge }
UNWIND [p.id] + coalesce(p.aliases, []) + coalesce(p._shared_ids, []) + coalesce(p._references, []) AS id
WITH collect(DISTINCT id) AS ids
MATCH (store:KgStore)
SET store._unlinked = CASE WHEN size(store._unlinked) < 200000 THEN store._unlinked + ids END
