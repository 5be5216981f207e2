// Forgets files of which nothing is left.
MATCH (file:File) WHERE file.id IN $files DELETE file
