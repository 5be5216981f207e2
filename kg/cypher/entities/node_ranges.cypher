// A part: the numbers of all papers' and authors' `nodes`, in lists, because a row for each costs far more.
CALL () { MATCH (n:Paper|Author) RETURN coalesce(max(id(n)), 0) AS last }
UNWIND range(0, last, 2000) AS first
WITH range(first, first + 1999) AS nodes
