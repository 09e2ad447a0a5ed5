"""Plays networks of DouZero's own shape, with random weights. It needs torch, so CI leaves it out.

uv run --extra douzero python -m tests.game.arena.douzero_networks
"""

import io
from contextlib import redirect_stderr
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from douzero.dmc.models import model_dict

from ddz_site.cli import run_standalone


def games_of(folder, seed, *options):
    torch.manual_seed(seed)
    for role, model in model_dict.items():
        torch.save(model().state_dict(), folder / f"{role}.ckpt")
    (saved := folder / "games.jsonl").unlink(missing_ok=True)
    arguments = [f"douzero:{folder}", "easy", "--deals=3", "--seed=1", f"--save={saved}", *options]
    assert run_standalone("arena", arguments) == 0
    assert run_standalone("referee", [str(saved)]) == 0
    return saved.read_text()


def refusal_of(folder):
    with redirect_stderr(io.StringIO()) as said:
        assert run_standalone("arena", [f"douzero:{folder}", "easy"]) == 2
    return said.getvalue()


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        assert games_of(folder, 1) == games_of(folder, 1) != games_of(folder, 2), "weights decide"
        games_of(folder, 1, "--auction")
        (folder / "landlord.ckpt").write_bytes((folder / "landlord_up.ckpt").read_bytes())
        assert "no DouZero network for landlord" in refusal_of(folder)
        torch.save({"model_state_dict": {}}, folder / "landlord.ckpt")
        assert "it lacks dense1.bias" in refusal_of(folder)
        (folder / "landlord.ckpt").write_text("Not found")
        assert "no DouZero network for landlord" in refusal_of(folder)
    print("All passed.")


if __name__ == "__main__":
    main()
