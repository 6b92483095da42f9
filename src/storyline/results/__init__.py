"""What the library returns: frozen dataclasses that print, and convert to dicts and tables."""
