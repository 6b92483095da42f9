"""Fetching from the web: a guarded, polite client, and the feeds and services that use it."""
