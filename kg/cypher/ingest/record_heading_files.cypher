// Records which files brought the concepts that only papers name.
MATCH (c:Concept {source: 'vocabulary'}) WHERE c._claims IS NULL
SET c.files = COLLECT {
  MATCH (c)<-[subject:HAS_SUBJECT|HAD_SUBJECT]-(p) WHERE subject._merged IS NULL
  UNWIND coalesce(subject.files, p.files) AS file
  RETURN DISTINCT file ORDER BY file
}
