// The stored score of one tag, if there is one, and what else ties the paper to the concept.
MATCH (p:Paper {id: $paper})
RETURN head([(p)-[tag:TAGGED]->(:Concept {id: $concept}) | tag.score]) AS score,
       head([(p)-[:PUBLISHED_IN]->(v) | v.name]) AS venue,
       head([(p)-[subject:HAS_SUBJECT]->(:Concept {id: $concept}) | coalesce(subject.by_machine, false)]) AS by_machine,
       COLLECT { MATCH (old:RetiredConcept) WHERE old.merged_into = $concept RETURN old.id ORDER BY old.id } AS merged,
       COLLECT {
         MATCH (p)-[:HAS_SUBJECT|TAGGED]->(own) WHERE own.id <> $concept
           AND EXISTS { (own)-[:BROADER|CHILD_OF*1..30]->(:Concept {id: $concept}) }
         RETURN DISTINCT own.name AS name ORDER BY name
       } AS narrower
