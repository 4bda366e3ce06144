"""The `solrace` command and its terminal screens. Only `solrace_cli.client` is public."""
