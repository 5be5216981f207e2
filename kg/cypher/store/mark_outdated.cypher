// Has the next import or run write the papers' keys, and resolve their names, anew.
// Formats 1 and 2 wrote down the tagger's default encoder as if it had been chosen.
MATCH (store:KgStore) SET store.outdated = true
WITH store
MATCH (s:Stage {name: 'tag'})
SET s.options = replace(s.options, '"encoder":"sentence-transformers/all-MiniLM-L6-v2"', '"encoder":""')
