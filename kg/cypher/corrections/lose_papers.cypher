// Notes that the papers of corrections are about to go: their ids may pass to other works.
MATCH (c:Correction), (store:KgStore) WHERE c.paper IN $ids SET c.paper = '', store.followed = randomUUID()
