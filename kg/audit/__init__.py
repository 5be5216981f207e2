"""Evidence for improving an imported thesaurus. It reads the graph and changes nothing."""
