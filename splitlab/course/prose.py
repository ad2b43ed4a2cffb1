"""Lesson Markdown to HTML: `{name}` for a number from the frame, `[[term]]` for the glossary."""

import re
from collections.abc import Callable, Mapping
from functools import cache

from markdown_it import MarkdownIt
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer, TextLexer

from splitlab.course.folders import copies_of
from splitlab.course.source_files import YamlFile


def _highlighted(code: str, language: str, _options: str) -> str:
    """An element a line, so that a long line can wrap under its own indent."""
    lexer = PythonLexer() if language == "python" else TextLexer()
    marked = highlight(code, lexer, HtmlFormatter(nowrap=True)).splitlines()
    indents = (len(line) - len(line.lstrip()) for line in code.strip("\n").splitlines())
    return "".join(
        f'<span class="line" style="--indent:{indent}">{line}</span>\n'
        for line, indent in zip(marked, indents, strict=False)
    )


_MARKDOWN = MarkdownIt("commonmark", {"html": False, "typographer": True, "highlight": _highlighted})
_MARKDOWN.enable(["smartquotes", "table"])
_DETAIL = re.compile(r"^<!-- detail: (.+?) -->[ \t]*$", re.MULTILINE)
WITH_ANSWER = "<!-- with the answer -->"
_CODE = re.compile(r"(<code.*?</code>)", re.DOTALL)
TERM = re.compile(r"\[\[([^\]|]+)(?:\|([^\]]+))?\]\]")
_CHAPTER_LINK = re.compile(r'<a href="chapter:([\w-]+)">(.*?)</a>', re.DOTALL)
# Not a <button>, which cannot break across lines as words in a sentence must.
_TERM_TAG = Markup(
    '<span class="term" role="button" tabindex="0" aria-expanded="false" data-term="{}" data-meaning="{}">'
)
_LIVE = r'<span class="live" data-live="\1">…</span>'
PLACEHOLDER = re.compile(r"\{([a-z][a-z0-9_]*)\}")

Href = Callable[[str], str | None]


@cache
def glossary() -> dict[str, str]:
    written = (YamlFile(path).data or {} for path in copies_of("glossary.yaml"))
    return {term: meaning for terms in written for term, meaning in terms.items()}


def fill(text: str, texts: Mapping[str, str]) -> str:
    return PLACEHOLDER.sub(lambda found: texts[found[1]], text)


def to_html(markdown: str, href: Href, *, inline: bool = False) -> Markup:
    """Placeholders left in the text become live: the page fills them from every frame."""
    html = _MARKDOWN.renderInline(markdown) if inline else _with_answer(markdown)
    pieces = _CODE.split(html)
    pieces[::2] = (PLACEHOLDER.sub(_LIVE, TERM.sub(_term, piece)) for piece in pieces[::2])
    if inline:  # a question may show a setting as code; in the prose, braces in code are Python's
        pieces[1::2] = (PLACEHOLDER.sub(_LIVE, piece) for piece in pieces[1::2])

    def link(found: re.Match[str]) -> str:
        address = href(found[1])
        return f'<a href="{address}">{found[2]}</a>' if address else found[2]

    return Markup(_CHAPTER_LINK.sub(link, "".join(pieces)))


def with_numbers(html: Markup, texts: Mapping[str, str]) -> Markup:
    """With its placeholders filled once, for a page that has no frames."""
    live = re.compile(_LIVE.replace(r"\1", r"(\w+)"))
    return Markup(live.sub(lambda found: Markup.escape(texts[found[1]]), html))


def _with_answer(markdown: str) -> str:
    """The page withholds the text after the marker until the student has guessed."""
    setup, marker, answer = markdown.partition(WITH_ANSWER)
    return _with_details(setup) + (marker and f'<div class="prose with-answer">{_with_details(answer)}</div>')


def _with_details(markdown: str) -> str:
    """The text after each `<!-- detail: TITLE -->` is folded away under that title."""
    opening, *marked = _DETAIL.split(markdown)
    return _MARKDOWN.render(opening) + "".join(
        f"<details><summary>{_MARKDOWN.renderInline(title)}</summary>{_MARKDOWN.render(text)}</details>"
        for title, text in zip(marked[::2], marked[1::2], strict=True)
    )


def unfolded_words(markdown: str) -> int:
    return len(plain(_DETAIL.split(markdown)[0]).split())


def term_name(written: str) -> str:
    """As the glossary spells it."""
    name = " ".join(written.split()).replace("’", "'")
    return name if name in glossary() else name.lower()


def _term(found: re.Match[str]) -> str:
    written, name = " ".join(found[1].split()), term_name(found[1])
    return str(_TERM_TAG.format(name, glossary()[name])) + f"{found[2] or written}</span>"


def plain(markdown: str) -> str:
    """Markdown for use outside the course: terms and chapter links become their words."""
    without_terms = TERM.sub(lambda found: found[2] or found[1], markdown.replace(WITH_ANSWER, ""))
    return re.sub(r"\[([^\]]+)\]\(chapter:[\w-]+\)", r"\1", without_terms)
