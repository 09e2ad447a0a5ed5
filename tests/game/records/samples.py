import json
from pathlib import Path

from game.records.reading import entries_of
from game.records.verdicts import invalid, judge

EXAMPLES_FILE = Path(__file__).with_name("examples.jsonl")
EXAMPLES = [json.loads(line) for line in EXAMPLES_FILE.read_text("utf-8").splitlines()]
# Seat 0 bids 2 and goes out in one play.
RECORD = {key: value for key, value in EXAMPLES[0].items() if key not in ("note", "expect")}
LINE = json.dumps(RECORD)
PRETTY = json.dumps(RECORD, indent=2)


def verdicts(content, chunk_size=2**16):
    data = content if isinstance(content, bytes) else content.encode()
    chunks = (data[at : at + chunk_size] for at in range(0, len(data), chunk_size))
    return [invalid(fault) if fault else judge(value) for _, value, fault in entries_of(chunks)]
