// Every page, with the start of its text and the pages that it links to.
MATCH (page:Page)
RETURN page.title AS title, left(coalesce(page.text, ''), 1500) AS text,
       coalesce(page.types, []) AS types, coalesce(page.synonyms, []) AS synonyms,
       COLLECT { MATCH (page)-[:LINKS_TO]->(other) RETURN other.title } AS links
