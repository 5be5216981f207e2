// Records a file as being imported. New content, or a new way to read it, makes it the latest edition of all.
OPTIONAL MATCH (any:File)
WITH coalesce(max(any.edition), 0) + 1 AS next
MERGE (file:File {id: $id})
WITH file, next, file.edition IS NULL AS is_new, coalesce(file.digest = $digest AND file.finished, false) AS is_repeat
SET file.edition = CASE WHEN file.digest = $digest THEN file.edition ELSE next END
SET file.same_bytes_since = CASE WHEN file.bytes = $bytes THEN file.same_bytes_since ELSE file.edition END
SET file += {path: $path, format: $format, digest: $digest, bytes: $bytes, finished: false}
RETURN file.edition AS edition, file.same_bytes_since AS same_bytes_since, is_new, is_repeat
