"""From downloads to the log, and from the log to each student's submission."""
