"""People's decisions about concepts, edges and tags, which outlive every run."""
