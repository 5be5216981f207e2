// Gives the verdicts on papers that are about to go to their heirs. With no heir, a verdict keeps
// the paper's claims, by which to know it again: its id may pass to another work.
MATCH (c:Correction) WHERE c.paper IN keys($heirs) AND coalesce(c.removed_paper, '') = ''
MATCH (p:Paper {id: c.paper})
WITH c, p, $heirs[c.paper] AS heir
SET c.paper = coalesce(heir, c.paper), c.removed_paper = CASE WHEN heir IS NULL THEN p._claims ELSE '' END
