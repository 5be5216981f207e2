// How many entries the log has. It only grows, so that number tells one state of it from another.
MATCH (c:Correction) RETURN count(c) AS entries
