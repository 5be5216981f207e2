// Has the next import or run write the papers' keys, and resolve their names, anew. It also makes a second upgrade wait.
MATCH (store:KgStore) SET store.outdated = true
