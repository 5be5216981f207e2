// Keeps what the stages made of papers that a correction is about to merge away.
UNWIND $ids AS id
MATCH (p:Paper {id: id})
WITH p, COLLECT { MATCH (p)-[tag:TAGGED|HAD_TAG]->(c) WHERE tag._made IS NULL AND tag.outdated IS NULL RETURN [c.id, tag.score] } AS tags,
     head([(p)-[edge:IN_THEME]->(t) | [coalesce(edge._own, t.id), edge.score]]) AS theme,
     head([(p)-[edge:IN_SUBTHEME]->(t) | [t.id, edge.score]]) AS subtheme
MERGE (r:RetiredPaper {id: p.id})
SET r.tags = [tag IN tags | tag[0]], r.scores = [tag IN tags | tag[1]], r.embedding = p.embedding,
    r.theme = theme[0], r.score = theme[1], r.subtheme = subtheme[0], r.subscore = subtheme[1]
