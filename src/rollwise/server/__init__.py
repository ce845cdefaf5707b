"""The browser game: routes, live updates, and the page in static/."""
