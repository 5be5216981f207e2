// Notes that the names on all the papers of a large graph are joined.
MATCH (store:KgStore)
SET store.joined_before = CASE WHEN $is_large THEN store.papers + 1 END
