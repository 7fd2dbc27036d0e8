"""Each learning management system's roster, file names, gradebook and feedback."""
