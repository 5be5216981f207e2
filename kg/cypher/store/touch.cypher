// Advances the revision of one kind of input, such as papers.
MATCH (store:KgStore)
SET store[$given] = coalesce(store[$given], 0) + 1
