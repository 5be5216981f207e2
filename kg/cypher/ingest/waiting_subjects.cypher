// How many different subjects match no concept yet.
MATCH (p:Paper) WHERE p.waiting_subjects IS NOT NULL
UNWIND p.waiting_subjects AS subject
RETURN count(DISTINCT subject) AS subjects, min(subject) AS example
