"""Bytes in, plain records out. Start at `inputs.find_inputs`."""
