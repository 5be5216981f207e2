// The papers with this title, in any letter case.
MATCH (p:Paper) WHERE toLower(p.title) IN [toLower($title), 'retracted: ' + toLower($title)]
RETURN p.id AS id, p.title AS title ORDER BY id LIMIT 10
