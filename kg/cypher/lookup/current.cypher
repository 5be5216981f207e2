// The concept in use that each of these ids stands for, if there is one.
UNWIND $ids AS id
OPTIONAL MATCH (retired:RetiredConcept {id: id})
MATCH (c:Concept {id: coalesce(retired.merged_into, id)}) WHERE c.deprecated IS NULL
RETURN id AS asked, c.id AS id, coalesce(head([label IN c.translations WHERE left(label, 2) = $language | substring(label, 3)]), c.name) AS name
