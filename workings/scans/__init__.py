"""From a scanned file to what is marked on each of its pages."""
