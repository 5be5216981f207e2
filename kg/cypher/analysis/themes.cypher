// Each theme and subtheme, with its papers of each year and the concepts that tell it from the others.
MATCH (t:Theme|Subtheme)
RETURN t.id AS id, t.name AS name, head([(t)-[:IN_THEME]->(parent) | parent.id]) AS parent,
       [t._telling] + COLLECT { MATCH (merged:RetiredTheme) WHERE merged.merged_into = t.id RETURN merged._telling ORDER BY merged.id } AS telling,
       COLLECT {
         MATCH (t)<-[:IN_THEME|IN_SUBTHEME]-(p:Paper) WITH p.year AS year, count(*) AS papers RETURN [year, papers]
       } AS years
