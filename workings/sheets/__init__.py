"""From an assignment to each student's sheet, and to what is handed out."""
