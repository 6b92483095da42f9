"""Invented documents whose subjects are known."""

import random
from datetime import date, timedelta

SUBJECTS = {
    "harbour": "quay trawler anchor cargo pilot tide dredger beacon jetty customs",
    "orchard": "apple blossom ladder cider wasp basket frost graft crate picker",
    "railway": "signal tunnel ticket platform engine viaduct porter timetable wagon track",
    "theatre": "curtain actor script balcony costume spotlight usher matinee stage prompter",
}
SHARED = "morning budget village meeting weather letterbox market kitchen garden window".split()
VERBS = "reached followed covered passed joined replaced delayed crossed".split()
START = date(2024, 1, 1)


def sentence(subject, rng):
    own, shared = rng.sample(SUBJECTS[subject].split(), 3), rng.sample(SHARED, 2)
    return (
        f"The {own[0]} of the {subject} has {rng.choice(VERBS)} the {own[1]} in the {shared[0]}, "
        f"and the {own[2]} was near the {shared[1]}."
    )


def articles(subject, days, per_day=4, seed=0):
    rng = random.Random(f"{subject} {days} {seed}")
    return [
        {
            "id": f"{subject}-{day}-{number}-{seed}",
            "date": str(START + timedelta(day)),
            "source": rng.choice(["Coast Herald", "Inland Radio"]),
            "text": " ".join(sentence(subject, rng) for _ in range(4)),
        }
        for day in days
        for number in range(per_day)
    ]


def redated(documents, per_day, key):
    """The same documents in the order of `key`, so many a day."""
    return [
        {**document, "date": str(START + timedelta(place // per_day))}
        for place, document in enumerate(sorted(documents, key=key))
    ]


def is_exact(story, quote):
    document = story.document(quote.document, quote.revision)
    return getattr(document, quote.field)[quote.start : quote.end] == quote.text
