"""A reader for each format that is not plain text. Each gives a `Transcript`."""
