"""Turning a sheet's text into Markdown, LaTeX, HTML and PDF."""

from templates.documents.formats import FORMATS, data_url, fragment, fragment_css, problems, render, require

__all__ = ["FORMATS", "data_url", "fragment", "fragment_css", "problems", "render", "require"]
