// Every cited work outside the corpus that two or more papers cite.
MATCH (w:Work)
RETURN w.id AS id, w.name AS name, w.author AS author, w.year AS year, w.doi AS doi, COUNT { (w)<-[:REFERS_TO]-() } AS citations
