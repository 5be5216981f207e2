// Makes BROADER and REPLACED_BY agree with what the vocabularies say.
MATCH (c:Concept) WHERE c._claims IS NOT NULL
CALL (c) {
  CALL (c) { MATCH (c)-[edge:BROADER]->(old) WHERE NOT old.id IN coalesce(c._broader, []) DELETE edge }
  CALL (c) { MATCH (c)-[edge:REPLACED_BY]->() DELETE edge }
  CALL (c) {
    UNWIND c._broader AS id
    MATCH (parent:Concept {id: id}) USING INDEX parent:Concept(id) WHERE parent._claims IS NOT NULL
    MERGE (c)-[:BROADER]->(parent)
  }
  CALL (c) {
    UNWIND c._successors AS id
    MATCH (successor:Concept {id: id}) USING INDEX successor:Concept(id) WHERE c.deprecated AND successor._claims IS NOT NULL
    CREATE (c)-[:REPLACED_BY]->(successor)
  }
} IN TRANSACTIONS OF 10000 ROWS
