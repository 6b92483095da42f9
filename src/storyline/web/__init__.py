"""The explorer: a typed web API over `Story`, and the page that draws it."""
