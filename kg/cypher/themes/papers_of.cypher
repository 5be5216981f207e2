// The papers of a theme or a subtheme.
MATCH (t:Theme|Subtheme {id: $id})<-[:IN_THEME|IN_SUBTHEME]-(p:Paper)
RETURN p.id AS id
