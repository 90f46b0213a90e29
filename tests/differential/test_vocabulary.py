"""The generated games use the whole language, and the executor shares nothing with it."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from . import adapter, vocabulary
from .cases import case


def unused_words(numbers, path):
    missing = vocabulary.words()
    with vocabulary.recording(path) as used:
        for number in numbers:
            path.write_text(source := case(number).source)
            with suppress(adapter.Refusal):
                adapter.load(path)
            if not (missing := missing - used - set(vocabulary.written_in(source))):
                break
    return missing


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:this compares")
def test_every_word_is_generated(tmp_path):
    """A word that is missing needs a phrase in grammar.py or generator.py, and a meaning in the executor."""
    assert unused_words(range(400), tmp_path / "generated.py") == set()


def test_a_new_word_is_missed(tmp_path, monkeypatch):
    monkeypatch.setattr(adapter.language.Cards, "middle", lambda self, *, suit: None, raising=False)
    missing = unused_words(range(2), tmp_path / "generated.py")
    assert {"Cards.middle", "Cards.middle(suit=)"} <= missing and "Dealer.deal" not in missing


def test_the_truth_is_found_without_cardproof():
    script = (
        "import sys; sys.modules['cardproof'] = None; from tests.differential.cases import case; print(case(0).source)"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.stdout == case(0).source + "\n", done.stderr
