"""Scripted participants. They test the software, and say nothing about people."""

import random
import re
import time
from uuid import uuid4

from storyline.study import new_study
from storyline.study.steps import Action


def make(folder, kind="interfaces", **settings):
    """The example study of a kind, marked as scripted, with some settings changed."""
    path = new_study(folder, kind)
    text = path.read_text("utf-8")
    for name, value in settings.items():
        text = re.sub(rf"^{name} = .*", f"{name} = {value}", text, count=1, flags=re.M)
    path.write_text("scripted = true\n" + text, "utf-8")
    return path


class Direct:
    """Reaches a study without a server."""

    def __init__(self, study, token):
        self.study, self.token = study, token

    def __call__(self, action=None):
        if action:
            self.study.act(self.token, Action(**action))
        return self.study.view(self.token)


class OverHttp:
    def __init__(self, client, link):
        self.client, self.url = client, link.replace("/take-part/", "/api/participants/")
        self.seconds = []

    def __call__(self, action=None):
        start = time.perf_counter()
        reply = self.client.post(self.url, json=action) if action else self.client.get(self.url)
        self.seconds.append(time.perf_counter() - start)
        return reply.raise_for_status().json()


class Script:
    """Does everything at random, but asks `extra_queries` more when it is shown a graph."""

    def __init__(self, send, seed=0, extra_queries=0):
        self.send, self.seed, self.extra_queries = send, seed, extra_queries
        self.view, self.sent = send(), 0

    def do(self, action, **details):
        message = {"action": action, "step": self.view["step"], "key": uuid4().hex, **details}
        self.view = self.send(message)
        self.sent += 1
        return self.view

    def run(self, until="end"):
        while self.view["kind"] != until:
            self.rng = random.Random(f"{self.seed} {self.view['step']}")
            if self.view["kind"] == "start":
                self.do("start")
            else:
                self.do("finish", answers=getattr(self, self.view["kind"], dict)() or {})
        return self

    def questions(self):
        return {q["name"]: self.rng.choice(q["options"] or [""]) for q in self.view["questions"]}

    rating = questions

    def ranking(self):
        places = range(1, len(self.view["reminders"]) + 1)
        return {
            f"{criterion}/{place}": str(rank)
            for criterion in self.view["criteria"]
            for place, rank in zip(places, self.rng.sample(places, len(places)), strict=True)
        }

    def search(self):
        hits = self.view["results"]["hits"]
        words = [word for hit in hits for word in re.findall(r"\w{5,}", hit["sentence"]["text"])]
        queries, documents = self.rng.randint(0, 2), self.rng.randint(1, 2)
        for _ in range(queries + self.extra_queries * ("graph" in self.view["aid"])):
            self.do("search", query=" ".join(self.rng.sample(words, self.rng.randint(1, 2))))
        for hit in self.rng.sample(hits, documents):
            sentences = self.do("open", document=hit["document"])["document"]["sentences"]
            self.do("pick", document=hit["document"], sentence=self.rng.randrange(len(sentences)))
