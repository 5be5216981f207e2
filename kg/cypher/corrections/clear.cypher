// Deletes all but the oldest corrections, inside the transaction that writes them anew.
MATCH (c:Correction) WITH c ORDER BY c.place SKIP $kept DELETE c
