// Whether there is any paper or fragment that a record could join.
RETURN COUNT { (:Paper) } + COUNT { (:Fragment) } + COUNT { (:ExcludedPaper) } > 0 AS found
