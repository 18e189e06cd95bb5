"""Run Undercroft from a checkout, with nothing installed but Python.

    python3 run.py test [pytest arguments]    the tests
    python3 run.py lint                       ruff, mypy and import-linter
    python3 run.py bench [names]              the benchmarks
    python3 run.py ...                        anything else goes to the `undercroft` command

The first run makes `.venv` and installs into it. Later runs rebuild only after a compiled module changes.
"""

import hashlib
import json
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
RECEIPT = ENVIRONMENT / "undercroft-receipt.json"

# Each task is also the name of the extra that holds its dependencies.
TASKS = {
    "test": [[PYTHON, "-m", "pytest", "-n", "auto", "--dist", "loadfile"]],
    "lint": [
        [PYTHON, "-m", "ruff", "check"],
        [PYTHON, "-m", "ruff", "format", "--check"],
        [PYTHON, "-m", "mypy"],
        [str(PROGRAMS / "lint-imports")],
    ],
    "bench": [[PYTHON, "-m", "benchmarks"]],
}


def compiled_sources() -> dict[str, str]:
    """The digest of each file that the build compiles, in the form that it records them."""
    files = [path for pxd in (ROOT / "src").rglob("*.pxd") for path in (pxd, pxd.with_suffix(".py"))]
    return {path.relative_to(ROOT).as_posix(): digest(path) for path in files}


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def install(extras: set[str]) -> None:
    """Bring `.venv` up to date with the checkout, if it is not."""
    inputs = compiled_sources() | {name: digest(ROOT / name) for name in ("pyproject.toml", "setup.py")}
    receipt = json.loads(RECEIPT.read_text()) if RECEIPT.exists() else {"inputs": None, "extras": []}
    pure = os.environ.get("UNDERCROFT_PURE") == "1"
    built = receipt["inputs"] == inputs and (pure or not receipt["pure"])
    if built and extras <= set(receipt["extras"]):
        return
    extras |= set(receipt["extras"])
    print(
        "Adding to .venv." if built else "Setting up .venv. Compiling takes a minute or two.", file=sys.stderr
    )
    if not RECEIPT.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Without the editable flag, pip finds the package installed and fetches only what the extras add.
    target = ["undercroft"] if built else ["--editable", "."]
    if extras:
        target[-1] += f"[{','.join(sorted(extras))}]"
    if subprocess.call([*pip, *target], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed: pip's message above says why.")
    # pip leaves an editable package without bytecode, and not every Python is allowed to write it later.
    subprocess.call([PYTHON, "-m", "compileall", "-q", "src"], cwd=ROOT, stdout=sys.stderr)
    RECEIPT.write_text(
        json.dumps({"inputs": inputs, "pure": receipt["pure"] if built else pure, "extras": sorted(extras)})
    )


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit("Undercroft needs Python 3.11 or later.")
    task = arguments[0] if arguments else ""
    if task not in TASKS:
        install(set())
        return subprocess.call([PYTHON, "-m", "undercroft", *arguments])
    install({task})
    return max(subprocess.call([*command, *arguments[1:]], cwd=ROOT) for command in TASKS[task])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
