// Has the next import or run write the papers' keys, and resolve their names, anew.
MATCH (store:KgStore) SET store.outdated = true
