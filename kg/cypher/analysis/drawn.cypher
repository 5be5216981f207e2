// The ids at some $places among those of the papers that pass the filters.
MATCH (p:Paper) USING INDEX p:Paper(id) WHERE p.id >= '' AND // include filters/passes
WITH p.id AS id ORDER BY id
WITH collect(id) AS ids
RETURN [place IN $places WHERE place < size(ids) | ids[place]] AS ids
