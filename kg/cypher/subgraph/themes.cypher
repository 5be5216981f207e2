// The papers of each theme and subtheme.
MATCH (t:Theme|Subtheme)<-[:IN_THEME|IN_SUBTHEME]-(p:Paper)
RETURN t.id AS target, collect(id(p)) AS papers
