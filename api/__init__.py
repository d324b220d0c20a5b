"""The HTTP API, its storage and the web table."""
