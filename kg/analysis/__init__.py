"""Typed read models of what the graph holds, for the API, the explorer and the exports alike."""
