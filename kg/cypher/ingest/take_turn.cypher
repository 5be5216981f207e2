// Waits for the batch before to commit, and makes the next one wait: two at once could deadlock.
MATCH (store:KgStore) SET store.id = store.id
