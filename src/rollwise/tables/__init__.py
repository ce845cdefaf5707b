"""Live play and seating, as plain calls over a `TableStore`.

There is no SQL, HTTP, thread or lock here. A caller with threads must let only one at a time use
a `Table`.
"""
