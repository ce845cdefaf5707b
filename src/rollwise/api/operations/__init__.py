"""The operations, in a module for each part of the product. A new module is found by itself."""
