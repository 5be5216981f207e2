"""Groups the papers into themes, and names each by its most telling concepts."""
