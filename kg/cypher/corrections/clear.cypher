// Deletes the corrections, inside the transaction that writes them anew.
MATCH (c:Correction) DELETE c
