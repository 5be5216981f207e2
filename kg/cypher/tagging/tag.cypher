// The stored score of one tag, if there is one, and the name of the paper's venue.
MATCH (p:Paper {id: $paper})
RETURN head([(p)-[tag:TAGGED]->(:Concept {id: $concept}) | tag.score]) AS score,
       head([(p)-[:PUBLISHED_IN]->(v) | v.name]) AS venue,
       head([(p)-[subject:HAS_SUBJECT]->(:Concept {id: $concept}) | coalesce(subject.by_machine, false)]) AS by_machine
