"""Building the static web app: the page, with the core beside it under Pyodide."""
