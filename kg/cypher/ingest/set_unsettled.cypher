// Records the work that an import still has to do.
MATCH (store:KgStore) SET store.unsettled = $changes
