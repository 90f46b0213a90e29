"""Runs what README.md and every page under docs/ show, each page in an empty folder, from top to bottom.

A block's language says what happens to it:

- `console`: each `$ command` is run by the shell. The lines below it are its output, standard error included, in which
  `...` stands for any text. A command with no output shown must exit 0.
- `sh` or `bash`: the lines that start with `cardproof` are run, and must exit 0. Others, such as installs, are not.
- `python`: run, in one namespace for the page.
- `pycon`: run as a doctest, in the same namespace.

A comment on the line above a block changes that:

- `<!-- file: NAME -->` saves the block as NAME instead, for later blocks to use.
- `<!-- not run: REASON -->` skips it, as for a fragment or a long benchmark.
"""

import doctest
import re
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
QUICK = {"README.md", "language.md", "python.md"}
BLOCK = re.compile(
    r"^(?:<!-- (?P<mark>file|not run): (?P<detail>[^\n]+?) -->\n+)?```(?P<language>\w*)[^\n]*\n(?P<body>.*?)^```$",
    re.MULTILINE | re.DOTALL,
)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_command(command, expected, where):
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    )
    shown = re.sub(r"(?m)^Compiling .*\n", "", done.stdout)
    failure = f"{where}: `{command}` exited {done.returncode} and printed:\n{shown}"
    if expected.strip():
        assert done.returncode < 4, failure
        assert doctest.OutputChecker().check_output(expected, shown, LOOSELY), failure
    else:
        assert done.returncode == 0, failure


def run_block(language, body, where, namespace):
    if language == "console":
        for command, expected in re.findall(r"(?ms)^\$ ([^\n]*)\n(.*?)(?=^\$ |\Z)", body.replace("\\\n", "")):
            run_command(command, expected, where)
    elif language in ("sh", "bash"):
        for command in re.findall(r"(?m)^cardproof\b.*", body.replace("\\\n", "")):
            run_command(command, "", where)
    elif language == "python":
        # A real file, since rules record their file and line.
        script = Path(re.sub(r"\W", "_", where) + ".py").absolute()
        script.write_text(body, encoding="utf-8")
        exec(compile(body, script, "exec"), namespace)
    elif language == "pycon":
        session = doctest.DocTestParser().get_doctest(body, namespace, where, where, 0)
        assert not doctest.DocTestRunner(optionflags=LOOSELY).run(session, clear_globs=False).failed, where
        namespace.update(session.globs)


def run_page(text, name):
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start("body"))
        if block["mark"] == "file":
            Path(block["detail"]).write_text(block["body"], encoding="utf-8")
        elif block["mark"] is None:
            run_block(block["language"], block["body"], f"{name}:{line}", vars(sys.modules["page"]))


@pytest.fixture(autouse=True)
def _fresh_page(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "page", ModuleType("page"))


@pytest.mark.parametrize(
    "page", [pytest.param(page, id=page.name, marks=[pytest.mark.slow] * (page.name not in QUICK)) for page in PAGES]
)
def test_examples_run(page):
    run_page(page.read_text(encoding="utf-8"), page.name)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    links = re.findall(r"\]\((?!\w+:)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings(page):
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", BLOCK.sub("", path.read_text(encoding="utf-8")), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = re.findall(r"\]\((?!\w+:)([^)#]*)#([^)]+)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    assert [(file, at) for file, at in links if at not in anchors(page.parent / (file or page.name))] == []


@pytest.mark.parametrize(
    "stale",
    [
        "```console\n$ echo new\nold\n```",
        "```console\n$ false\n```",
        "```sh\ncardproof --no-such-option\n```",
        "```python\nassert 1 == 2\n```",
        "```pycon\n>>> 1 + 1\n3\n```",
    ],
)
def test_a_stale_example_is_caught(stale):
    run_page("<!-- not run: a fragment -->\n" + stale, "page.md")
    with pytest.raises(AssertionError):
        run_page(stale, "page.md")
