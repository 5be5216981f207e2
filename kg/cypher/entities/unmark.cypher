// Takes off the marks that entities/mark made.
MATCH (p:Paper) WHERE p._moved
CALL (p) { REMOVE p._moved } IN TRANSACTIONS OF 20000 ROWS
