"""The runner and the stages. No stage imports another; they meet in the graph."""
