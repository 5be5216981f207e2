// The papers of each theme and subtheme.
MATCH (t:Theme|Subtheme)<-[edge:IN_THEME|IN_SUBTHEME]-(p:Paper)
WITH CASE WHEN $unmerged THEN coalesce(edge._own, t.id) ELSE t.id END AS target, p
RETURN target, collect(id(p)) AS papers
