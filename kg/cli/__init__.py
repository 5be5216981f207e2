"""Typer commands and Rich output. Heavy imports stay inside commands, so help is quick."""
