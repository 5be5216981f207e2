// Marks the database as kg's.
MERGE (store:KgStore {id: 1})
SET store.format = $format, store.schema = $schema
