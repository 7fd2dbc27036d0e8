"""Answer sheets: where each part's bubbles and boxes go, and how they are printed."""
