// How many papers have each of $ids, or a concept merged into it, as a subject or a tag.
UNWIND $ids AS id
CALL (id) {
  CALL (id) {
    MATCH (named:Concept {id: id}) RETURN named
    UNION
    MATCH (named:Concept {merged_into: id}) RETURN named
  }
  MATCH (named)<-[:HAS_SUBJECT|TAGGED]-(paper)
  RETURN count(DISTINCT paper) AS papers
}
RETURN id, papers
