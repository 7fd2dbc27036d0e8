"""What a student is given to fill in, and what they run."""
