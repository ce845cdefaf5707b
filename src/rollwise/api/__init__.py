"""Every operation that a front end can ask for, declared once."""
