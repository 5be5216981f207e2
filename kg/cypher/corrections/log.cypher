// The entries of the log, oldest first, less the `known` ones up to $last if nothing has been $followed since.
MATCH (store:KgStore)
WITH coalesce(store.followed, '') AS followed
OPTIONAL MATCH (last:Correction {key: $last}) WHERE followed = $followed
WITH followed, coalesce(last.place + 1, 0) AS known
RETURN followed, known, COLLECT { MATCH (c:Correction) WHERE c.place >= known RETURN properties(c) ORDER BY c.place } AS entries
