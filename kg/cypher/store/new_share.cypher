// The share of papers, and of subjects, written after a revision.
MATCH (p:Paper) WHERE p._revision > $since
WITH count(p) AS papers, sum(COUNT { (p)-[:HAS_SUBJECT]->() }) AS subjects
RETURN papers / (COUNT { (:Paper) } + 1e-9) AS papers,
       subjects / (COUNT { ()-[:HAS_SUBJECT]->() } + 1e-9) AS subjects
