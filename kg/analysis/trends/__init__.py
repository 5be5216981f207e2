"""Research dynamics: which concepts rise and fade, and which move together or apart."""
