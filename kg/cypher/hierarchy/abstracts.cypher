// The abstracts that hold a phrase such as " such as ", by which they may say what kind a thing is.
MATCH (p:Paper) WHERE p.id IS NOT NULL AND coalesce(p.language, 'en') = 'en' AND any(cue IN $cues WHERE p.abstract CONTAINS cue)
WITH p ORDER BY p.id LIMIT $limit
RETURN p.abstract AS abstract
