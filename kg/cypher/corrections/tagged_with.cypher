// The papers that have one of these concepts as a tag, or would have but for a correction.
UNWIND $ids AS id
MATCH (:Concept {id: id})<-[:TAGGED|HAD_TAG]-(p)
RETURN collect(DISTINCT p.id) AS papers
