"""The race's win chances. Importing this package alone loads no NumPy."""
