// Has the next import or run write the papers' keys, and resolve their names, anew. It also makes a second upgrade wait.
MATCH (store:KgStore) SET store.outdated = true
// Search and themes used an encoder that was chosen for the tagger, and go on using it.
WITH store
MATCH (tag:Stage {name: 'tag'}) WHERE tag.options =~ '.*"encoder":"(?!"|sentence-transformers/all-MiniLM-L6-v2").*'
MERGE (index:Stage {name: 'index'})
ON CREATE SET index += {options: tag.options, finished: true, runs: 0, inputs: '{}', revision: '', model: '', summary: ''}
