"""What `solve` returns: the parts of a question."""
