"""Games on their way into and out of a history.

`import_file` and `export_file` are the ways in. The formats are `backup`, `sheets` and `records`,
and `importer` decides what to store for each game that arrives.
"""
