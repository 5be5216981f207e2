// Some of the concepts that these files brought.
MATCH (c:Concept) WHERE c._claims IS NOT NULL AND any(file IN c.files WHERE file IN $files)
RETURN c.id AS key, c._claims AS sources LIMIT 5000
