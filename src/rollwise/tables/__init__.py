"""The core: all that a player can do or see, as plain calls over a `Store`.

It has no SQL, HTTP, threads or locks. A front end with threads lets one at a time use a `Table`.
"""
