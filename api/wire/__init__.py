"""The shapes of requests and replies. The spec is generated from them."""
