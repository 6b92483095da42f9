"""Turn dated text into a cited timeline, a story graph, a topic tree and search."""
