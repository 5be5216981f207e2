// Notes that the papers of an upgraded store are being written anew.
MATCH (store:KgStore) REMOVE store.outdated
