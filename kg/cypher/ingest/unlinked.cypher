// The ids whose references must be linked anew, or null for all; and whether any paper gives references as text, or by id.
MATCH (store:KgStore)
RETURN store._unlinked AS ids, EXISTS { MATCH (p:Paper) WHERE p._cites_text } AS has_text,
       EXISTS { MATCH (p:Paper) WHERE p._references IS NOT NULL } AS has_ids
