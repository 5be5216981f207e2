// Notes where the concepts and the papers of entries are now.
MATCH (store:KgStore) SET store.followed = randomUUID()
WITH store
UNWIND $rows AS row
MATCH (c:Correction {key: row.key}) SET c += row
