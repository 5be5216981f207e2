// Records a file as being imported. New content makes it the latest edition of all.
OPTIONAL MATCH (any:File)
WITH coalesce(max(any.edition), 0) + 1 AS next
MERGE (file:File {id: $id})
WITH file, next, file.edition IS NULL AS is_new
SET file.edition = CASE WHEN file.digest = $digest THEN file.edition ELSE next END
SET file += {path: $path, format: $format, digest: $digest, finished: false}
RETURN file.edition AS edition, is_new
