"""Every marked text has one Chinese translation, and the catalogues hold nothing else."""

import io
import re
from collections import defaultdict

import polib
import pytest
from babel.messages.extract import extract
from django.utils.translation import gettext, override, templatize

from ddz_site.config.translations import SOURCES
from tests.support.site import ROOT

KEYWORDS = {
    **dict.fromkeys(["_", "gettext", "gettext_lazy", "gettext_noop"]),
    **dict.fromkeys(["ngettext", "ngettext_lazy"], (1, 2)),
    **dict.fromkeys(["pgettext", "pgettext_lazy"], ((1, "c"), 2)),
    **dict.fromkeys(["npgettext", "npgettext_lazy"], ((1, "c"), 2, 3)),
}


def sources():
    for package in ("ddz_site", "accounts", "game", "leaderboard"):
        for path in (ROOT / package).rglob("*.py"):
            yield path, path.read_text()
    for path in (ROOT / "templates").rglob("*.html"):
        # Without its indentation, what Django makes of a template passes Python's tokenizer.
        yield path, re.sub(r"(?m)^[ \t]+", "", templatize(path.read_text()))


@pytest.fixture(scope="module")
def marked():
    return {
        (context, text if isinstance(text, str) else text[0]): path.name
        for path, code in sources()
        for _, text, _, context in extract("python", io.BytesIO(code.encode()), KEYWORDS)
    }


@pytest.fixture(scope="module")
def translated():
    found = defaultdict(set)
    for path in SOURCES.glob("zh/*.po"):
        for entry in polib.pofile(str(path)).translated_entries():
            found[entry.msgctxt, entry.msgid].add(entry.msgstr or entry.msgstr_plural[0])
    return found


def test_every_marked_text_is_translated(marked, translated):
    assert {text: place for text, place in marked.items() if text not in translated} == {}


def test_no_translation_is_left_over(marked, translated):
    assert [text for text in translated if text not in marked] == []


def test_the_catalogues_agree_with_one_another(translated):
    assert {text: chinese for text, chinese in translated.items() if len(chinese) > 1} == {}


def test_translations_use_only_the_placeholders_that_they_are_given(translated):
    for (_, english), (chinese, *_) in translated.items():
        given = {*re.findall(r"%\((\w+)\)", english), "count", "counter"}
        assert set(re.findall(r"%\((\w+)\)", chinese)) <= given, english


def test_the_compiled_catalogue_is_in_use():
    with override("zh-hans"):
        assert gettext("Dou Dizhu") == "斗地主"


def test_a_wild_card_is_spelt_one_way(translated):
    assert [text for text, (chinese, *_) in translated.items() if "癞" in chinese] == []
