"""One module an area. The harness finds every function in them that is marked `@case`."""
