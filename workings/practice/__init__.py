"""Endless practice for students: one core, with a terminal and a local page in front of it."""
