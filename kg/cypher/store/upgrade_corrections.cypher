// Replaces the corrections of formats 1 and 3 with entries of the log, and marks the tags that they made.
CALL () { MATCH (c:Correction) WHERE c.snapshots IS NOT NULL DELETE c }
CALL () { MATCH (r:Ruling) DELETE r }
CALL () { MATCH (store:KgStore) SET store.followed = randomUUID() }
UNWIND $rows AS row
CREATE (c:Correction) SET c = row
WITH c WHERE c.action = 'accept'
MATCH (:Paper {id: c.paper})-[tag:TAGGED {score: 1.0}]->(concept)
WHERE concept.id = c.ids[0] OR EXISTS { (:RetiredConcept {id: c.ids[0], merged_into: concept.id}) }
SET tag._made = true
