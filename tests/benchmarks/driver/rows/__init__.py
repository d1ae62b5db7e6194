"""The rows of the table. Each is a function from a Run to its measures."""
