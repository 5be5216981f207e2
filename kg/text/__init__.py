"""Words, names in running text and their vectors, shared by the stages."""
