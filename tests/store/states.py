from storyline.store.cache import arrays_of


def analysis_of(story):
    """Everything that the analysis holds, but for the order in which documents arrived."""
    arrays = dict(arrays_of(story.corpus.analysis))
    del arrays["documents.row"]
    return {name: array.tobytes() for name, array in arrays.items()}
