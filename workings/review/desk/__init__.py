"""The marking desk: a `Review` in the browser."""
