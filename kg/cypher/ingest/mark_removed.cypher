// Marks files for removal, so that the next import can finish an interrupted one.
MATCH (file:File) WHERE file.id IN $files SET file.removed = true
