"""The commands. Each is imported only when it is run, and imports what is slow only in use."""
