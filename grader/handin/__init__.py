"""Reading what a student hands in."""
