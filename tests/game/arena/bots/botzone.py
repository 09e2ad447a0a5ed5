"""A bot as Botzone's are: it keeps its own books from the requests, and plays single cards.

With `keep` it keeps running. It checks what it is told against its books, and dies if they differ.
"""

import json
import sys

keeps_running = "keep" in sys.argv
held, asked = set(), 0


def rank(card):
    return card // 4 + (card == 53)


def hear(request):
    global held, asked
    asked += 1
    if "publiccard" in request:
        assert len(request["own"]) == 17
        assert 1 <= request["finalbid"] <= 3
        is_landlord = request["pos"] == request["landlord"]
        held = {*request["own"], *(request["publiccard"] if is_landlord else ())}
        turns_before = (request["pos"] - request["landlord"]) % 3
        assert [] not in request["history"][2 - turns_before :][:1]
        assert not any(request["history"][: 2 - turns_before])
    assert all(held.isdisjoint(play) for play in request.get("history", []))


def choose(request):
    if "bid" in request:
        assert len(request["own"]) == 17
        return max([0, *request["bid"]]) + 1
    earlier, later = request["history"]
    to_beat = later or earlier
    if len(to_beat) > 1:
        return []
    return sorted(card for card in held if not to_beat or rank(card) > rank(to_beat[0]))[:1]


def note(response):
    if isinstance(response, list):
        assert held >= set(response)
        held.difference_update(response)


whole = json.loads(input())
assert len(whole["requests"]) == len(whole["responses"]) + 1
for request, response in zip(whole["requests"], whole["responses"], strict=False):
    hear(request)
    note(response)
if "strict" in sys.argv:  # it is never started in the middle of a hand without its data
    assert asked == (0 if keeps_running else whole.get("data", 0))
request = whole["requests"][-1]
while True:
    hear(request)
    note(response := choose(request))
    print(json.dumps({"response": response, "data": asked}), end="\n\n", flush=True)
    if not keeps_running:
        break
    print(">>>BOTZONE_REQUEST_KEEP_RUNNING<<<", flush=True)
    request = json.loads(input())
