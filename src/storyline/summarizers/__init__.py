"""Extractive summarizers: one module a method, all listed in `methods.SUMMARIZERS`."""
