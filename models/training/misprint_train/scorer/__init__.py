"""Fits the scorer, which chooses among the edits at a doubted place and orders the corrector's suggestions."""
