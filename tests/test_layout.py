"""The shape of the source: headers that stand alone, no circles, and folders that use only what they may."""

import functools
import graphlib
import itertools
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ.get("GEMMCHECK_BUILD", ROOT / "build")).resolve()

# What each folder may use. It may also use whatever those may use.
MAY_USE = {
    "include/gemmcheck": [],
    "kernels": ["include/gemmcheck"],
    "kernels/cards": ["src/arithmetic"],
    "kernels/cublas": ["kernels"],
    "kernels/faulty": ["kernels"],
    "kernels/scaled": ["kernels"],
    "core": ["include/gemmcheck"],
    "reference": ["core"],
    "src/problem": ["reference"],
    "src/arithmetic": ["src/problem"],
    "src/formats": ["src/problem"],
    "src/runner": ["src/formats"],
    "src/judge/margins": ["core"],
    "src/judge/screen": ["reference", "src/judge/margins", "src/problem"],
    "src/judge/envelope": ["src/arithmetic", "src/judge/screen"],
    "src/judge/match": ["src/judge/envelope"],
    "src/judge/settle": ["src/judge/envelope"],
    "src/judge/hypotheses": ["src/judge/match", "src/judge/settle"],
    "src/judge/diagnose": ["src/judge/hypotheses"],
    "src/judge": ["src/judge/diagnose"],
    "src/judge/parts": ["src/judge"],
    "src/rules": ["src/judge/screen"],
    "src/report": ["src/formats", "src/judge"],
    "src/options": ["src/judge", "src/rules", "src/runner"],
    "src/commands/common": ["src/options", "src/report"],
    "src/commands/check": ["src/commands/common", "src/judge/parts"],
    "src/commands/compare": ["src/commands/common"],
    "src/commands/exact": ["src/commands/common"],
    "src/commands/list": ["src/commands/common"],
    "src/commands/merge": ["src/commands/common"],
    "src/commands/soak/engine": ["src/commands/test/probe"],
    "src/commands/soak": ["src/commands/common", "src/commands/soak/engine"],
    "src/commands/sweep": ["src/commands/common"],
    "src/commands/test/probe": ["src/judge", "src/runner"],
    "src/commands/test/plan": ["src/commands/test/probe"],
    "src/commands/test/measure": ["src/commands/test/probe"],
    "src/commands/test/diagnose": ["src/commands/test/probe"],
    "src/commands/test/battery": ["src/commands/test/diagnose", "src/commands/test/plan"],
    "src/commands/test": ["src/commands/compare", "src/commands/test/battery", "src/commands/test/measure"],
    "src/commands/tolerance/engine": ["src/judge/envelope", "src/rules"],
    "src/commands/tolerance": ["src/commands/common", "src/commands/tolerance/engine"],
    "src/api": [
        "src/commands/check",
        "src/commands/exact",
        "src/commands/list",
        "src/commands/merge",
        "src/commands/soak",
        "src/commands/sweep",
        "src/commands/test",
        "src/commands/tolerance",
    ],
    "src/cli": ["src/api"],
    "tests/cli": ["include/gemmcheck"],
    "tests/triggered": ["include/gemmcheck"],
    "tests/evidence": ["src/commands/tolerance/engine", "src/report", "src/runner"],
    "tests/unit": ["kernels/faulty", "src/api", "tests/evidence"],
    "tools": ["tests/evidence"],
    "tools/benchmark": ["src/api"],
}

# Frozen copies, and programs that see only the installed headers.
OUTSIDE = ("tests/released/", "tests/installed/")
SOURCES = sorted(
    path.relative_to(ROOT)
    for top in ("include", "core", "reference", "kernels", "src", "tests", "tools")
    for path in (ROOT / top).rglob("*")
    if path.suffix in (".c", ".h", ".cu", ".cuh", ".cpp")
    and not path.relative_to(ROOT).as_posix().startswith(OUTSIDE)
)
HEADERS = [path for path in SOURCES if path.suffix == ".h"]


@functools.cache
def symbols():
    """Lists of (source, symbol) for what object files define and need. Meson does not list nvcc's objects."""
    source_of = {}
    for command in json.loads((BUILD / "compile_commands.json").read_text()):
        source = Path(os.path.relpath(BUILD / command["file"], ROOT))
        if source in SOURCES and (BUILD / command["output"]).exists():
            source_of[command["output"]] = source
    assert Path("core/arena.c") in source_of.values(), f"{BUILD} holds no build of this source"
    listing = subprocess.check_output(["nm", "-AgP", *source_of], cwd=BUILD, text=True)
    found = re.findall(r"^(.+): (\S+) (\w)", listing, re.M)
    defined = [(source_of[output], symbol) for output, symbol, kind in found if kind in "TDRBi"]
    return defined, [(source_of[output], symbol) for output, symbol, kind in found if kind == "U"]


def calls():
    defined, needed = symbols()
    homes = {symbol: source for source, symbol in defined}
    return [(source, homes[symbol], "needs " + symbol) for source, symbol in needed if symbol in homes]


def implements(path, header):
    """A file with no header of its own may be declared in a neighbour's, and uses nothing by including it."""
    if path.with_suffix(".h") in SOURCES or path.parent != header.parent:
        return False
    words = set(re.findall(r"\w+", (ROOT / header).read_text()))
    return any(source == path and symbol in words for source, symbol in symbols()[0])


def includes():
    for path in SOURCES:
        for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', (ROOT / path).read_text(), re.M):
            places = (
                Path(os.path.normpath(start / name)) for start in (path.parent, Path(), Path("include"))
            )
            header = next((place for place in places if place in SOURCES), None)
            if header and not implements(path, header):
                yield path, header, "includes " + header.name


@functools.cache
def uses():
    """A file, another that it uses, and how."""
    return [*includes(), *calls()]


def graph(group):
    """For each group of files, the other groups that it uses, each with one example."""
    edges = {group(path): {} for path in SOURCES}
    for user, used, how in uses():
        if group(user) != group(used):
            edges[group(user)].setdefault(group(used), f"{user} {how}")
    return edges


def module(path):
    return path.with_suffix("").as_posix()


def folder(path):
    return path.parent.as_posix()


def circles(edges):
    """Describes circles, and cuts each one open, until none is left."""
    while True:
        try:
            graphlib.TopologicalSorter(edges).prepare()
            return
        except graphlib.CycleError as error:
            ring = error.args[1][::-1]
            yield "; ".join(edges[user][used] for user, used in itertools.pairwise(ring))
            del edges[ring[0]][ring[1]]


def expect_none(faults):
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


@pytest.mark.parametrize("group", [module, folder])
def test_nothing_uses_itself_in_a_circle(group):
    expect_none(list(circles(graph(group))))


@functools.cache
def allowed_to(name):
    return set(MAY_USE[name]).union(*map(allowed_to, MAY_USE[name]))


def test_folders_use_only_what_the_table_allows():
    edges = graph(folder)
    assert set(edges) == set(MAY_USE)
    graphlib.TopologicalSorter(MAY_USE).prepare()
    forbidden = [
        f"{user} may not use {used}: {example}"
        for user in edges
        for used, example in edges[user].items()
        if used not in allowed_to(user)
    ]
    expect_none(forbidden)


def compile_each(place, command, suffix, groups):
    """Compiles, for each group of headers, a file that includes them twice."""
    files = [place / f"{index}{suffix}" for index in range(len(groups))]
    for file, headers in zip(files, groups, strict=True):
        file.write_text("".join(f'#include "{header}"\n' for header in 2 * headers))
    done = subprocess.run(
        [*command, f"-I{ROOT}", f"-I{ROOT}/include", *files],
        cwd=place,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        pytest.fail(done.stderr, pytrace=False)


C = ["cc", "-std=c11", "-D_GNU_SOURCE", "-fopenmp", "-Wall", "-Wextra", "-Werror", "-fsyntax-only"]


@pytest.mark.costly
def test_each_header_compiles_alone(tmp_path):
    compile_each(tmp_path, C, ".c", [[header] for header in HEADERS])


def test_all_headers_compile_together(tmp_path):
    compile_each(tmp_path, C, ".c", [HEADERS, HEADERS[::-1]])


@pytest.mark.costly
def test_cuda_headers_compile_alone_and_together(tmp_path):
    nvcc = shutil.which("nvcc") or shutil.which("/usr/local/cuda/bin/nvcc") or pytest.skip("no nvcc")
    headers = [path for path in SOURCES if path.suffix == ".cuh"]
    compile_each(tmp_path, [nvcc, "-std=c++17", "-c"], ".cu", [*([header] for header in headers), headers])
