"""Compile every module that has a `.pxd` file beside it: all of them, or none."""

import hashlib
import json
import os
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

SOURCE = Path("src")
DECLARATIONS = sorted(SOURCE.rglob("*.pxd"))
STAMP = "undercroft/compiled.json"
# Building with -O3 takes much longer, and only its vectorised loops make a difference.
# Without a table of jumps between, the many calls into the interpreter are a little quicker.
UNIX_FLAGS = ["-O2", "-ftree-vectorize", "-fno-plt", "-g0"]
# Without `binding`, compiled functions are ordinary built-ins, which the interpreter calls more quickly.
DIRECTIVES = {"language_level": 3, "annotation_typing": False, "binding": False}


class BuildAllOrNone(build_ext):
    """Without a working C compiler the package installs as plain Python; any other failure is an error."""

    def build_extensions(self) -> None:
        if os.environ.get("UNDERCROFT_PURE") == "1" or not self.compiler_works():
            print("undercroft: installing uncompiled; levels are the same, but slower", file=sys.stderr)
            self.remove_earlier_build()
            self.extensions = []
            return
        from Cython.Build import cythonize

        self.parallel = os.cpu_count()
        translated = cythonize(
            self.extensions,
            build_dir="build/cython",
            include_path=[str(SOURCE)],
            compiler_directives=DIRECTIVES,
            # Other ways of starting a process would run this file again in each.
            nthreads=self.parallel if sys.platform == "linux" and sys.version_info < (3, 14) else 0,
            cache=os.environ.get("CYTHON_CACHE_DIR"),
            quiet=True,
        )
        sources = {extension.name: extension.sources for extension in translated}
        for extension in self.extensions:
            extension.sources = sources[extension.name]
            extension.extra_compile_args = UNIX_FLAGS if self.compiler.compiler_type == "unix" else []
        super().build_extensions()

    def run(self) -> None:
        super().run()
        if self.extensions and self.inplace:
            write_stamp()

    def compiler_works(self) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            probe = Path(folder, "probe.c")
            probe.write_text("#include <Python.h>\nint probe(void) { return 0; }\n")
            try:
                self.compiler.compile([str(probe)], output_dir=folder)
            except (BaseError, CCompilerError, OSError):
                return False
        return True

    def remove_earlier_build(self) -> None:
        for extension in self.extensions:
            for root in (SOURCE, Path(self.build_lib)):
                (root / self.get_ext_filename(extension.name)).unlink(missing_ok=True)
        (SOURCE / STAMP).unlink(missing_ok=True)


def write_stamp() -> None:
    """Record what was compiled, so that an edit made afterwards cannot go unnoticed."""
    files = [path for pxd in DECLARATIONS for path in (pxd, pxd.with_suffix(".py"))]
    digests = {path.as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in files}
    (SOURCE / STAMP).write_text(json.dumps(digests, indent=1))


def extension_for(pxd: Path) -> Extension:
    return Extension(".".join(pxd.relative_to(SOURCE).with_suffix("").parts), [str(pxd.with_suffix(".py"))])


setup(ext_modules=[extension_for(pxd) for pxd in DECLARATIONS], cmdclass={"build_ext": BuildAllOrNone})
