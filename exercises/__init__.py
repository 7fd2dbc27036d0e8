"""What an exercise is, the vetting of draws, and the catalogue."""
