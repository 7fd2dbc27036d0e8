"""Marking on Gradescope."""
