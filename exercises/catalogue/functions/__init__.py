"""Functions that students write."""
