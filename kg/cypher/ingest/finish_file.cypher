// Records whether a file was read to its end.
MATCH (file:File {id: $id}) SET file.finished = $finished
