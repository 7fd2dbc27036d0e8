"""What markers decide."""
