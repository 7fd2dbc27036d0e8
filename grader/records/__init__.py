"""What is stored: the key, results and decisions."""
