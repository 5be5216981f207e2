// How many concepts people have merged or rejected.
RETURN COUNT { (:RetiredConcept) } AS retired
