// Some of the Wikipedia titles that these files brought.
MATCH (t:WikiTitle) WHERE any(file IN t.files WHERE file IN $files)
RETURN t.title AS key, t._claims AS sources LIMIT 5000
