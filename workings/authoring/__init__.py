"""For those who write assignments and exercises: show, verify, mark and init."""
