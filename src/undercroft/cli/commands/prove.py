"""`undercroft prove`: whether the levels in some files can be finished."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from undercroft import api
from undercroft.cli import options
from undercroft.cli.exits import BAD_INPUT, DONE, NOT_SHOWN
from undercroft.cli.level_files import LevelFiles, name_of, place_of
from undercroft.cli.options import PATH, refuse_to_replace
from undercroft.formats.faults import warnings_from
from undercroft.model.errors import UndercroftError, printable, unescaped
from undercroft.model.game import ReplayableGame
from undercroft.model.level import Level
from undercroft.model.proof import Proof
from undercroft.model.seeds import parse_seed, seed_code
from undercroft.styles import STYLES


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each level.")
@click.option(
    "-o",
    "--picture",
    type=PATH,
    metavar="OUT",
    help="Show the route, or the part that can be reached, in a .png, .txt or .html.",
)
@click.option("--replay", type=PATH, metavar="OUT", help="Write the proof as a replay; several are numbered.")
@click.option("--monsters", is_flag=True, help="Finish a cave with everything alive, and no heart lost.")
@click.option("--run", "seed", metavar="SEED", help="Win a seed's whole run of the caves, in place of files.")
@click.option("--budget", type=int, metavar="STEPS", help="How far --monsters or --run may search a level.")
@options.hero
@options.mapping
@options.pack
@options.difficulty
def prove(
    files: tuple[Path, ...],
    as_json: bool,
    picture: Path | None,
    replay: Path | None,
    monsters: bool,
    seed: str | None,
    budget: int | None,
    hero: Path | None,
    mapping: Path | None,
    **run_flags: Any,
) -> None:
    """Prove that the levels in some files can be finished.

    Exits 0 if all can, 1 if any is not proved, and 2 on bad input.
    """
    if seed is not None:
        if files or picture or mapping:
            raise UndercroftError(
                "--run makes its own levels, and draws none. Leave out the files, --mapping and -o."
            )
        sys.exit(_prove_run(seed, budget, as_json, replay, hero=hero, **options.options_from(run_flags)))
    if any(value is not None for value in run_flags.values()):
        raise UndercroftError("--pack and --difficulty shape the levels of --run. A file's are already made.")
    if not files:
        raise click.UsageError("Missing argument 'FILE...'.")
    if budget is not None and not monsters:
        raise UndercroftError("--budget is for a live proof. Add --monsters, or leave it out.")
    if picture is not None:
        refuse_to_replace(files, "-o", picture)
        if not picture.name.lower().endswith((".png", ".txt", ".html")):
            raise UndercroftError(
                f"Cannot draw a proof in {printable(str(picture))}. Name a .png, .txt or .html."
            )
    if replay is not None:
        _check_replay(files, replay)
    reader, worst = LevelFiles(hero, mapping), DONE
    levels: list[Level] = []
    proofs: list[Proof] = []
    places: list[tuple[Path, str]] = []
    for file in files:
        try:
            found = reader.read_to_judge(file)
        except UndercroftError as error:
            # One bad file should not hide the verdicts on the others.
            print(f"Error: {error}", file=sys.stderr)
            worst = BAD_INPUT
            continue
        for number, level in enumerate(found, 1):
            with warnings_from(place := place_of(file, level, len(found))):
                proof = api.prove(level, monsters=monsters, budget=budget)
            line = printable(f"{place}: {proof.status}: {proof.reason}")
            print(json.dumps(_report(file, level, proof, monsters)) if as_json else line, flush=True)
            worst = max(worst, DONE if proof.status == "finishable" else NOT_SHOWN)
            levels.append(level)
            proofs.append(proof)
            places.append((file, name_of(level, number, len(found))))
    if picture is not None and levels:
        _draw(levels, proofs, places, picture)
    if replay is not None and levels:
        _write_replays(levels, proofs, replay, files, monsters)
    sys.exit(max(worst, NOT_SHOWN if reader.unjudged else DONE))


def _draw(levels: list[Level], proofs: list[Proof], places: list[tuple[Path, str]], out: Path) -> None:
    from undercroft.cli.output import is_page, registry
    from undercroft.cli.reports import Checked, write_page
    from undercroft.model.report import Report

    if not is_page(out.name, None):
        registry.save(levels, out, proofs=proofs)
        return
    rows = zip(levels, proofs, places, strict=True)
    proved = [Checked(file, level, name, Report(proof=proof)) for level, proof, (file, name) in rows]
    write_page(proved, out, is_check=False)


def _check_replay(sources: tuple[Path, ...], path: Path) -> None:
    from undercroft.formats.replay.recorder import check_destination

    refuse_to_replace(sources, "--replay", path)
    check_destination(path, STYLES)


def _write_replays(
    levels: list[Level], proofs: list[Proof], out: Path, sources: tuple[Path, ...], live: bool
) -> None:
    from undercroft.formats.registry import numbered
    from undercroft.formats.replay.replay import Replay

    paths = numbered(out, levels) if len(levels) > 1 and out.name else [out] * len(levels)
    for path in paths:
        _check_replay(sources, path)
    for level, proof, path in zip(levels, proofs, paths, strict=True):
        if _write_replay(Replay(levels=(level,), peaceful=not live).start(), proof, path) and path != out:
            print(f"Wrote {printable(str(path))}", file=sys.stderr)


def _write_replay(game: ReplayableGame, proof: Proof, path: Path) -> bool:
    from undercroft.formats.files import write_atomically
    from undercroft.formats.replay.transcript import transcribe

    if proof.status != "finishable":
        print(f"Warning: {printable(str(path))} is not written: there is no proof.", file=sys.stderr)
        return False
    write_atomically(path, transcribe(game, proof.inputs))
    return True


def _prove_run(seed: str, budget: int | None, as_json: bool, replay: Path | None, **run: Any) -> int:
    from undercroft.games.caves.live.proofs import prove_run
    from undercroft.games.caves.play.game import CaveGame

    if replay is not None:
        _check_replay((), replay)
    code = seed_code(parse_seed(seed))
    proof = prove_run(code, budget=budget, **run)
    print(
        json.dumps({"seed": code, **_verdict(proof, live=True)})
        if as_json
        else f"{code}: {proof.status}: {proof.reason}"
    )
    if replay is not None:
        _write_replay(CaveGame.run(code, **run), proof, replay)
    return DONE if proof.status == "finishable" else NOT_SHOWN


def _report(file: Path, level: Level, proof: Proof, live: bool) -> dict[str, Any]:
    return {
        "file": unescaped(str(file)),
        "depth": level.depth,
        "fingerprint": level.fingerprint,
        **_verdict(proof, live),
    }


def _verdict(proof: Proof, live: bool) -> dict[str, Any]:
    return {
        "status": proof.status,
        "reason": proof.reason,
        "rules": proof.rules,
        "live": live,
        "steps": len(proof.inputs),
        "inputs": [int(step) for step in proof.inputs],
    }
