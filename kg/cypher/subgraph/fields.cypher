// A part: the text, year and venue `v` of the paper `p`.
[p.id, CASE WHEN p.retracted THEN substring(p.title, size('RETRACTED: ')) ELSE coalesce(p.title, '') END,
 CASE WHEN $abstracts THEN coalesce(p.abstract, '') ELSE '' END,
 coalesce(p.keywords, []), p.year, coalesce(v.id, ''), coalesce(v.name, ''), coalesce(p.language, ''), id(p)]
