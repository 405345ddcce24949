"""Compiles the kernels. All other settings are in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
}


class BuildKernels(build_ext):
    def build_extensions(self):
        self.parallel = os.cpu_count()
        if self.compiler.compiler_type == "msvc":
            # MSVC has no vector types; Visual Studio's clang-cl has, and takes the same options.
            self.compiler.initialize()
            self.compiler.cc = "clang-cl.exe"
        super().build_extensions()


def extension(source):
    name = ".".join(source.relative_to("src").with_suffix("").parts)
    # These come after the flags that Python was built with; CFLAGS has the last word.
    flags = [] if sys.platform == "win32" else ["-O3", "-g0", *os.getenv("CFLAGS", "").split()]
    return Extension(name, [source.as_posix()], extra_compile_args=flags)


package = Path("src/octosnail")
sources = [*sorted(package.rglob("*kernel.py")), package / "solving.py"]
setup(
    ext_modules=cythonize(
        [*map(extension, sources)],
        build_dir="build/c",
        quiet=True,
        include_path=["src"],
        compiler_directives=DIRECTIVES,
    ),
    cmdclass={"build_ext": BuildKernels},
)
