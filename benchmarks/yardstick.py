"""The least that any text tool does: read a JSON Lines file and weigh its words."""

import gzip
import json
import sys

from sklearn.feature_extraction.text import TfidfVectorizer

with (gzip.open if sys.argv[1].endswith(".gz") else open)(sys.argv[1], "rb") as lines:
    TfidfVectorizer().fit_transform([json.loads(line)["text"] for line in lines])
