"""Questions that an instructor writes in YAML. Nothing in them runs as Python, or as a template."""
