// Removes the aliases and imported edges of papers that are about to be written again.
UNWIND $ids AS id
CALL (id) { MATCH (fragment:Fragment {id: id}) USING INDEX fragment:Fragment(id) DELETE fragment }
MATCH (p:Paper {id: id}) USING INDEX p:Paper(id)
CALL (p) { MATCH (p)<-[:NAMES]-(alias) DETACH DELETE alias }
CALL (p) { MATCH (p)-[edge:WROTE|PUBLISHED_IN|HAS_SUBJECT]-() DELETE edge }
