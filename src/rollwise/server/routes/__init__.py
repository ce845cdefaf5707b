"""The HTTP routes. docs/http.md lists them."""
