// How many papers each theme has, as the stage made them.
MATCH (:Paper)-[edge:IN_THEME]->(t:Theme)
RETURN coalesce(edge._own, t.id) AS theme, count(*) AS papers ORDER BY theme
