// Gives their subjects back to the concepts whose merge or rejection has changed.
// `_subjects_at` names the concept that has copies of them, or the concept itself if it was rejected.
MATCH (c:Concept) WHERE c._subjects_at <> coalesce(c.merged_into, CASE WHEN c.rejected THEN c.id END, '')
CALL (c) {
  MATCH (c)<-[held:HAD_SUBJECT]-(p)
  CALL (c, p) { MATCH (p)-[copy:HAS_SUBJECT]->(target) WHERE copy._merged AND target.id = c._subjects_at DELETE copy }
  CREATE (p)-[:HAS_SUBJECT {files: held.files, by_machine: held.by_machine}]->(c)
  DELETE held
}
REMOVE c._subjects_at
