"""`undercroft prove`: whether the levels in some files can be finished."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from undercroft import api
from undercroft.cli.exits import BAD_INPUT, DONE, NOT_SHOWN
from undercroft.cli.options import PATH, refuse_to_replace
from undercroft.model.errors import UndercroftError, printable, unescaped
from undercroft.model.level import Level
from undercroft.model.proof import Proof
from undercroft.styles import STYLES


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each level.")
@click.option(
    "-o", "--picture", type=PATH, metavar="OUT", help="Draw the route, or the part that can be reached."
)
@click.option("--replay", type=PATH, metavar="OUT", help="Write the proof as a replay; several are numbered.")
def prove(files: tuple[Path, ...], as_json: bool, picture: Path | None, replay: Path | None) -> None:
    """Prove that the levels in some files can be finished.

    Exits 0 if all can, 1 if any is not proved, and 2 on bad input.
    """
    if picture is not None:
        refuse_to_replace(files, "-o", picture)
        if not picture.name.lower().endswith((".png", ".txt")):
            raise UndercroftError(f"Cannot draw a proof in {printable(str(picture))}. Name a .png or a .txt.")
    if replay is not None:
        _check_replay(files, replay)
    worst = DONE
    levels: list[Level] = []
    proofs: list[Proof] = []
    for file in files:
        try:
            found = api.load_all(file)
        except UndercroftError as error:
            # One bad file should not hide the verdicts on the others.
            print(f"Error: {error}", file=sys.stderr)
            worst = BAD_INPUT
            continue
        for level in found:
            proof = api.prove(level)
            place = f"{file}, depth {level.depth}" if len(found) > 1 else str(file)
            line = printable(f"{place}: {proof.status}: {proof.reason}")
            print(json.dumps(_report(file, level, proof)) if as_json else line, flush=True)
            worst = max(worst, DONE if proof.status == "finishable" else NOT_SHOWN)
            levels.append(level)
            proofs.append(proof)
    if picture is not None and levels:
        from undercroft.cli.output import registry

        registry.save(levels, picture, proofs=proofs)
    if replay is not None and levels:
        _write_replays(levels, proofs, replay, files)
    sys.exit(worst)


def _check_replay(sources: tuple[Path, ...], path: Path) -> None:
    from undercroft.formats.replay.recorder import check_destination

    refuse_to_replace(sources, "--replay", path)
    check_destination(path, STYLES)


def _write_replays(levels: list[Level], proofs: list[Proof], out: Path, sources: tuple[Path, ...]) -> None:
    from undercroft.formats.files import write_atomically
    from undercroft.formats.registry import numbered
    from undercroft.formats.replay.replay import Replay
    from undercroft.formats.replay.transcript import transcribe

    paths = numbered(out, levels) if len(levels) > 1 and out.name else [out] * len(levels)
    for path in paths:
        _check_replay(sources, path)
    for level, proof, path in zip(levels, proofs, paths, strict=True):
        if proof.status != "finishable":
            print(f"Warning: {printable(str(path))} is not written: there is no proof.", file=sys.stderr)
            continue
        game = Replay(levels=(level,), peaceful=True).start()
        write_atomically(path, transcribe(game, proof.inputs))
        if path != out:
            print(f"Wrote {printable(str(path))}", file=sys.stderr)


def _report(file: Path, level: Level, proof: Proof) -> dict[str, Any]:
    return {
        "file": unescaped(str(file)),
        "depth": level.depth,
        "fingerprint": level.fingerprint,
        "status": proof.status,
        "reason": proof.reason,
        "rules": proof.rules,
        "steps": len(proof.inputs),
        "inputs": [int(step) for step in proof.inputs],
    }
