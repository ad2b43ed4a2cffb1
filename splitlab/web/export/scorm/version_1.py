"""The key of a package from SplitLab 0.2. Its record holds only seeds, so the key is read from its pages."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any
from zipfile import ZipFile

from markupsafe import Markup, escape

SCORING = "This package scores only first answers to multiple-choice questions, which all count the same.\n"

# What that version's template wrote. It will never change, so neither will these.
_CONFIG = r'<script type="application/json" id="config">(.*?)</script>'
_TITLE = r"<title>(.*?) · SplitLab</title>"
_PREDICTION = r'<p id="predict-ask">(.*?)</p>'
_QUESTION = r'<fieldset data-question="(.*?)".*?<legend>(.*?)</legend>(.*?)</fieldset>'
_ANSWER = r'value="(.*?)".*?data-right="(\w+)">(.*?)</button>\s*<template>.*?</strong>(.*?)</template>'
_NUMBER = r'<span class="live" data-live="(\w+)">…</span>'


def keys(archive: ZipFile, record: Mapping[str, Any]) -> list[str]:
    """Markdown for each data set."""
    return [
        "\n".join(
            line
            for step in plan["steps"]
            for line in _lines(step["slug"], archive.read(f"set-{number}/{step['slug']}.html").decode())
        )
        for number, plan in enumerate(record["sets"], 1)
    ]


def _lines(slug: str, page: str) -> Iterator[str]:
    config = json.loads(_find(_CONFIG, page)[0])
    review, left_out = config["reviews"][slug], config["reviews"][slug]["left_out"]["questions"]
    texts = {
        id: review["fillings"].get(id, prompt["usual"])["texts"]
        for id, prompt in config["prompts"].items()
        if id not in left_out
    }
    optional = {each["id"] for each in config["outline"][slug]["questions"] if each["optional"]}

    yield f"## {_words(_find(_TITLE, page)[0], {})} (`{slug}`)\n"
    if numbers := texts.get(":predict"):
        answer = numbers[config["prompts"][":predict"]["readout"]]
        yield f"**Predict.** {_words(_find(_PREDICTION, page)[0], numbers)} **{answer}**\n"
    asked = [each for each in _find(_QUESTION, page) if each[0] in texts]
    for number, (id, ask, answers) in enumerate(asked, 1):
        yield f"**Question {number} (`{id}`{', optional' * (id in optional)}).** {_words(ask, texts[id])}\n"
        for choice, right, text, why in _find(_ANSWER, answers):
            verdict = "**Right:**" if right == "true" else "Wrong:"
            yield f"- {verdict} *{_words(text, texts[id])}* {_words(why, texts[id])} (`{choice}`)"
        yield ""
    if not asked:
        yield "It asks no multiple-choice question.\n"


def _find(pattern: str, html: str) -> list[Any]:
    return re.findall(pattern, html, re.DOTALL)


def _words(html: str, numbers: Mapping[str, str]) -> str:
    return Markup(re.sub(_NUMBER, lambda found: escape(numbers[found[1]]), html)).striptags()
