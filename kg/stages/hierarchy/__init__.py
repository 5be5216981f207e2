"""The concept DAG: `broader` edges from names and meaning, `topic` edges from subsumption."""
