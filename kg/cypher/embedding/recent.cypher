// The authors and concepts of the papers written after a revision. As in a full run, a tag
// counts only where the paper or the concept has no subject at all.
MATCH (p:Paper) WHERE p._revision > $since
RETURN p.id AS id,
       [(a)-[:WROTE]->(p) | a.id] AS authors,
       [(p)-[:HAS_SUBJECT]->(c) | c.id] + [
         (p)-[:TAGGED]->(c)
         WHERE NOT EXISTS { (p)-[:HAS_SUBJECT]->() } OR NOT EXISTS { (c)<-[:HAS_SUBJECT]-() } | c.id
       ] AS concepts
