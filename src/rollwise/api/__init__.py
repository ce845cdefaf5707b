"""Every operation that a front end can ask for, declared once.

The operations are in `operations/`. The server, the offline app and the terminal each give them
a `Caller`, which decides where and when their work runs.
"""
