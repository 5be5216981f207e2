// Makes the target of a merge a subject of the merged concept's papers.
MATCH (c:Concept) WHERE c.merged_into IS NOT NULL
MATCH (target:Concept {id: c.merged_into}) WHERE target.rejected IS NULL
MATCH (c)<-[held:HAD_SUBJECT]-(p)
MERGE (p)-[copy:HAS_SUBJECT]->(target) ON CREATE SET copy = properties(held), copy._merged = true
