"""One module per command. Each imports only click at the top, so that `--help` stays quick."""
