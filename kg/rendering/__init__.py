"""Draws the read models as charts and HTML, for the report, the explorer and notebooks."""
