"""Tags papers with concepts: with no labels, or learning from those that people gave."""
