"""Turns imported records into the graph: identity, origin and links."""
