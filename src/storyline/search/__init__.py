"""Finding documents and sentences, on the same terms as the story graph."""
