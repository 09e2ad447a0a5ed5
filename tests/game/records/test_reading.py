import json
import tracemalloc
from itertools import chain, repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.records.reading import MOST_BYTES, entries_of
from game.records.verdicts import judge
from tests.game.records.samples import LINE, PRETTY, RECORD, verdicts

GOOD = judge(RECORD)
NAMED = json.dumps({"names": ["淺", 'a\\"}]', "地主\\"], **RECORD}, ensure_ascii=False)
DEEP = '{"x": ' + "[" * 5000 + "]" * 5000 + "}"
HUGE = json.dumps({"note": "x" * MOST_BYTES, **RECORD})


def outline(content, **options):
    """A tick for each verdict that is the sample's, and a cross for each invalid one."""
    marks = {"finished": "✓", "invalid": "✗"}
    return "".join(marks[verdict["status"]] for verdict in verdicts(content, **options))


FORMS = {
    "one line": (LINE, 1),
    "many lines": (PRETTY, 1),
    "no indentation": (json.dumps(RECORD | {"people": [{"a": 1}]}, indent=0), 1),
    "a record inside a record": (json.dumps(RECORD | {"before": [RECORD]}, indent=1), 1),
    "one a line": (f"\n{LINE}\n\n  {LINE}\n \n", 2),
    "one a line, with commas": (f"{LINE},\n{LINE},\n", 2),
    "CRLF": (f"{PRETTY}\n{LINE}\n".replace("\n", "\r\n"), 2),
    "CR": (f"{PRETTY}\n{LINE}\n".replace("\n", "\r"), 2),
    "with nothing between": (LINE * 2, 2),
    "joined by cat": (f"\ufeff{PRETTY}\ufeff{PRETTY}\n\ufeff[{LINE}]\n[{LINE}]", 4),
    "array": (json.dumps([RECORD] * 3), 3),
    "indented array": (json.dumps([RECORD] * 3, indent="\t"), 3),
    "array of lines": (f"[\n{LINE},\n{LINE}\n]\n", 2),
}


@pytest.mark.parametrize("chunk_size", [1, 7, 2**16])
@pytest.mark.parametrize(("content", "count"), FORMS.values(), ids=FORMS)
def test_every_form_of_file_however_it_arrives(content, count, chunk_size):
    assert verdicts(content, chunk_size) == [GOOD] * count


@pytest.mark.parametrize("chunk_size", [1, 2**16])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"]
)
def test_every_encoding(encoding, chunk_size):
    content = f"{NAMED}\r\n{NAMED.replace('TC JD', 'TC，JD')}\r\n"
    assert verdicts(content.encode(encoding), chunk_size) == [GOOD, GOOD]


def test_a_line_cut_anywhere_is_one_invalid_record():
    for length in range(1, len(LINE)):
        assert outline(f"{LINE[:length]}\n{LINE}\n") == "✗✓", LINE[:length]


def test_an_indented_record_cut_after_any_line_is_one_invalid_record():
    lines = PRETTY.splitlines(keepends=True)
    for count in range(1, len(lines)):
        assert outline("".join(lines[:count]) + f"{PRETTY}\n{PRETTY}") == "✗✓✓", count


BROKEN = {
    "words": "not json",
    "a number": "42",
    "a list": "[1, 2, 3]",
    "no quotes": "{format: 1",
    "headless": LINE[14:],
    "a tail": LINE + " oops",
    "a bracket too many": LINE + "}",
    "a stray bracket": LINE.replace('"points": 2}', '"points": 2}}}'),
    "many lines, a stray bracket": PRETTY.replace('"points": 2', '"points": 2}'),
    "a key twice": '{"first": 1, ' + LINE[1:],
    "brackets": "[" * 5000,
    "deep": DEEP,
    "huge": HUGE,
    "many lines, no comma": PRETTY.replace('"first": 0,', '"first": 0'),
    "many lines, no quote": PRETTY.replace('"actions"', '"actions'),
    "many lines, single quotes": PRETTY.replace('"', "'"),
    "many lines, huge": json.dumps({"notes": ["x" * 9999] * 110, **RECORD}, indent=2),
}


@pytest.mark.parametrize("broken", BROKEN.values(), ids=BROKEN)
def test_one_bad_record_does_not_stop_the_rest(broken):
    assert outline(f"{LINE}\n{broken}\n{LINE}\n") == "✓✗✓"


@pytest.mark.parametrize(
    "broken", ["null", '"a, b"', "[]", "{oops}", DEEP, HUGE], ids=lambda text: text[:8]
)
@pytest.mark.parametrize("comma", [",", ",\n"])
def test_one_bad_item_does_not_stop_an_array(broken, comma):
    assert outline(f"[{comma.join([broken, LINE, broken, LINE])}]") == "✗✓✗✓"


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "the file holds no record"),
        ("\ufeff \r\n", "the file holds no record"),
        ("[]", "the file holds no record"),
        (f"[{LINE},", "the file ends before its array is closed"),
        (f"[{LINE}, {LINE[:14]}", "line 1: the record is cut short"),
        ('\n{\n\n  "a": 1\n  "b": 2}', "line 5, column 3: not JSON (Expecting ',' delimiter)"),
        ('{"a": "b\n', "line 1, column 9: not JSON (a string is not closed)"),
        (DEEP, "the record is nested more than 32 deep"),
        (HUGE, "the record is over 1 MB"),
    ],
    ids=lambda text: text[:12],
)
def test_the_reason_says_where_and_what(content, reason):
    assert verdicts(content)[-1] == {"status": "invalid", "reason": reason}


def test_the_size_limit_is_on_each_record_and_not_on_the_file():
    padding = MOST_BYTES - len(json.dumps({"note": "", **RECORD}))
    largest = json.dumps({"note": "x" * padding, **RECORD})
    assert outline(f"[{largest}, {largest}]") == "✓✓"


@pytest.mark.parametrize(
    "arrived",
    [LINE, PRETTY, f"[{LINE}", "{}", "oops\n", "{oops\n", '{"a\n', "[" * 99, HUGE[:-9]],
    ids=lambda text: text[:8],
)
def test_an_answer_never_waits_for_more_input(arrived):
    def pipe():
        yield arrived.encode()
        pytest.fail("It read on.")

    assert next(entries_of(pipe())).line == 1


def test_memory_stays_bounded_on_an_endless_line():
    chunks = chain([b'{"note": "'], repeat(b"x" * 2**16, 200), [f'"}}\n{LINE}'.encode()])
    tracemalloc.start()
    entries = list(entries_of(chunks))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert [entry.value for entry in entries] == [None, RECORD]
    assert peak < 3 * MOST_BYTES


FRAGMENTS = st.sampled_from([*'{}[]",:\\\n\r \x00', '"hands":', LINE[:99], LINE, PRETTY[:99]])
JUNK = st.lists(FRAGMENTS.map(str.encode) | st.binary(max_size=4), max_size=12).map(b"".join)


@settings(max_examples=300)
@given(JUNK, st.sampled_from([3, 64, 2**16]))
def test_any_bytes_get_a_verdict(junk, chunk_size):
    assert json.dumps(verdicts(junk, chunk_size)[0]).isascii()


@settings(max_examples=300)
@given(JUNK)
def test_no_junk_hides_the_lines_around_it(junk):
    found = verdicts(f"{LINE}\n".encode() + junk + f"\n{LINE}\n".encode())
    assert found[0] == GOOD
    assert GOOD in found[1:][-2:]  # the junk may have opened an array, which is reported last
