"""Concept vectors: the inductive GCN of Galke et al., a better default, and two baselines."""
