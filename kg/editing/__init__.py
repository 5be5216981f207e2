"""Turns what people ask for into entries of the log of corrections, and describes those."""
