// One of each kind of thing, for the examples on the API's page.
WITH head(COLLECT { MATCH (p:Paper)-[:TAGGED|HAS_SUBJECT]->(c) RETURN [p.id, p.title, c.id] LIMIT 1 }) AS tag,
     COLLECT { MATCH (i:Institution) RETURN i LIMIT 2 } AS places,
     COLLECT { MATCH (p:Paper) WHERE p.year IS NOT NULL RETURN DISTINCT toString(p.year) LIMIT 2 } AS years
RETURN coalesce(tag[0], head(COLLECT { MATCH (p:Paper) RETURN p.id LIMIT 1 })) AS paper, tag[1] AS title, tag[2] AS concept,
       head(COLLECT { MATCH (c:Concept)-[:CHILD_OF|BROADER]->(d) RETURN [c.id, d.id] LIMIT 1 }) AS edge,
       head(COLLECT { MATCH (a:Author) RETURN a.id LIMIT 1 }) AS author,
       head(COLLECT { MATCH (v:Venue) RETURN v.id LIMIT 1 }) AS venue,
       head(COLLECT { MATCH (t:Theme) RETURN t.id LIMIT 1 }) AS theme,
       head(COLLECT { MATCH (p:Paper) WHERE p.countries IS NOT NULL RETURN p.countries[0] LIMIT 1 }) AS country,
       places[0].id AS institution, CASE size(places) WHEN 2 THEN [i IN places | i.id] ELSE years END AS sides
