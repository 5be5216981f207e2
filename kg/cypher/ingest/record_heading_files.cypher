// Records which files brought the concepts that only papers name.
MATCH (c:Concept {source: 'vocabulary'}) WHERE c._claims IS NULL
SET c.files = COLLECT {
  MATCH (c)<-[subject:HAS_SUBJECT]-()
  UNWIND subject.files AS file
  RETURN DISTINCT file ORDER BY file
}
