// The corrections of themes, authors, institutions, venues and papers, oldest first.
MATCH (r:Ruling)
RETURN r.content AS content ORDER BY r.place
