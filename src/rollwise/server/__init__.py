"""The API over HTTP, with live updates, and the files of the page."""
