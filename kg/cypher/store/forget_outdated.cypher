// Takes off the keys by which earlier formats matched references, and notes that the papers are being written anew.
MATCH (p:Paper) WHERE coalesce(p._page_key, p._cited_keys) IS NOT NULL
CALL (p) { REMOVE p._page_key, p._cited_keys } IN TRANSACTIONS OF 10000 ROWS
WITH count(*) AS cleared
MATCH (store:KgStore) REMOVE store.outdated
