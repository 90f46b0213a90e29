"""A rulebook as Markdown."""

import re

from ..verify.rulebook import RulebookText
from .escaping import printable
from .rulebook import chapters


def _plain(text: str) -> str:
    """Users' words are never markup, at the start of a line either."""
    escaped = re.sub(r"([\\`*_\[\]<>&#|~!$])", r"\\\1", printable(text))
    return re.sub(r"^(\s*\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", escaped)


def _code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {printable(text)} {fence}" if "`" in text else f"`{printable(text)}`"


def rulebook(book: RulebookText) -> str:
    lines = [f"# {_plain(book.title)}", "", _plain(" ".join(book.setup))]
    for chapter in chapters(book):
        lines += ["", f"## {chapter.title}", "", *([chapter.lead, ""] if chapter.lead else [])]
        for entry in chapter.entries:
            lines.append(f"- {_code(entry.usage or entry.name)}" + f": {_plain(entry.text)}" * bool(entry.text))
            lines += [f"  - {_plain(limit.text or limit.name)}" for limit in entry.limits]
    return "\n".join([*lines, ""])
