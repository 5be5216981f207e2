// Adds entries to the log.
UNWIND $rows AS row
CREATE (c:Correction) SET c = row
