// How many papers there are.
RETURN COUNT { (:Paper) } AS papers
