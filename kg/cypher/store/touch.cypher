// Advances the revision of papers, vocabulary, pages or corrections.
MATCH (store:KgStore)
SET store[$given] = coalesce(store[$given], 0) + 1
