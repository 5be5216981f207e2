// How many of some papers have references, and how many works two or more of them cite.
RETURN COUNT {
// include filters/papers
AND p.reference_count > 0 RETURN p
} AS lists, COUNT {
// include filters/papers
// include analysis/cited_works
AND (w:Work OR NOT $missing) RETURN w
} AS total
