// Whether the database holds anything, and which format of kg's store it is.
OPTIONAL MATCH (store:KgStore)
RETURN store.format AS format, store.schema AS schema, EXISTS { MATCH () } AS occupied
