"""What the commands do, as functions that take a workspace and return pandas frames."""
