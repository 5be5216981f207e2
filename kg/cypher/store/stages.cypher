// The revisions of what people gave, and the record of each stage.
MATCH (store:KgStore)
RETURN properties(store) AS store, COLLECT { MATCH (stage:Stage) RETURN properties(stage) } AS stages
