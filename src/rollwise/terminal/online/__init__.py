"""Playing at a server's table, over HTTP."""
