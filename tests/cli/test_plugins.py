"""Plug-ins that export gemmcheck_kernel_at. test_released.py has those of ABI 1."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from command_line import battery, causes, run

ROOT = Path(__file__).resolve().parents[2]
SOURCE = Path(__file__).with_name("sized_plugin.c")
RAGGED = ["--only", "17x9x33"]


def build(library, *macros):
    flags = [f"-D{macro}" for macro in macros]
    subprocess.run(
        ["cc", "-shared", "-fPIC", f"-I{ROOT}/include", *flags, SOURCE, "-o", library, "-lm"], check=True
    )
    return library


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    return build(tmp_path_factory.mktemp("plugin") / "plugin.so")


def refusal(*words):
    done = run(*words, "--device", "cpu")
    assert done.returncode == 2, done.stdout + done.stderr
    return done.stderr


def test_the_first_kernel_runs_on_the_types_that_it_supports(plugin):
    results = battery(plugin, "--shapes", "17x9x32")
    assert results["verdict"] == "ok"
    assert results["counts"]["passed"] == len(results["rows"]) > 20
    assert {(row["type"], row["out_type"]) for row in results["rows"]} == {("bf16", "f32")}


def test_other_types_are_refused_or_skipped(plugin):
    assert "does not take f32 inputs" in refusal("test", plugin, "--type", "f32")
    assert "does not take f32 inputs" in refusal("soak", plugin)
    assert "does not take f32 inputs" in refusal("tolerance", plugin)
    swept = json.loads(run("sweep", plugin, "--k", 16, "--device", "cpu", "--json").stdout)
    assert "It takes bf16 into f32;" in swept["skipped"][-1]


def test_kernels_are_chosen_by_name(plugin):
    assert causes(battery(f"{plugin}:drops-tail", *RAGGED)) == ["k-terms-dropped"]
    for name in "drops", "tiles#", "tiles#x", "tiles#-1", "tiles#99999999999":
        assert f"no kernel named '{name}'" in refusal("test", f"{plugin}:{name}")


def test_a_call_is_filled_in_to_its_end(plugin):
    (finding,) = battery(f"{plugin}:describes", *RAGGED, "--reduction", "f16")["findings"]
    assert "whole 1, roles 4, reduction f16, workspace 1, BLAS 9x17x33" in finding["evidence"]


def test_a_variant_runs_where_the_kernel_has_it(plugin):
    assert battery(f"{plugin}:tiles#0", *RAGGED)["verdict"] == "ok"
    (finding,) = battery(f"{plugin}:#1", *RAGGED)["findings"]
    assert finding["cause"] == "k-terms-dropped"
    assert f"{plugin}:#1" in finding["replay"]
    for kernel, case, count in (
        ("tiles#1", "17x9x7", "1 variant"),
        ("tiles#2", "17x9x33", "2 variants"),
        ("drops-tail#1", "17x9x33", "1 variant"),
    ):
        results = battery(f"{plugin}:{kernel}", "--only", case)
        assert [row["status"] for row in results["rows"]] == ["unsupported"]
        assert results["notes"][0].endswith(f"it has {count} for this case")


def test_variants_without_names_go_by_their_numbers(plugin):
    (finding,) = battery(plugin, *RAGGED)["findings"]
    assert (finding["cause"], finding["variant"], finding["by_default"]) == ("k-terms-dropped", "1", False)


def test_a_longer_struct_from_a_later_header_works():
    library = build("later.so", "SIZE=sizeof(later_kernel)")
    assert battery(f"{library}:#0", *RAGGED)["verdict"] == "ok"
    assert causes(battery(f"{library}:tiles#1", *RAGGED)) == ["k-terms-dropped"]


def test_a_field_beyond_the_size_is_not_read():
    library = build("earlier.so", "SIZE=offsetof(gc_gemm_kernel, variants)")
    assert battery(library, *RAGGED)["verdict"] == "ok"
    assert battery(f"{library}:tiles#1", *RAGGED)["rows"][0]["status"] == "unsupported"


def test_the_new_entry_point_wins():
    assert battery(build("both.so", "WITH_ABI_1"), "--only", "17x9x32")["verdict"] == "ok"


@pytest.mark.parametrize(
    ("macro", "message"),
    [
        ("SIZE=0", r"kernel 0 of .* has a size of 0 bytes, and needs at least \d+"),
        ("SIZE=offsetof(gc_gemm_kernel, variants) - 1", r"set it to sizeof\(gc_gemm_kernel\)"),
        ("SUPPORTS=NULL", "kernel 0 of .* lacks one of name, supports and run"),
        ("WHEN_ASKED=exit(3)", "whether it supports f32 into f32 failed: the process exited with status 3"),
    ],
)
def test_a_broken_plugin_gets_a_clear_error(macro, message):
    assert re.search(message, refusal("test", SOURCE, "-D", macro))


def test_the_plugin_in_the_docs_passes():
    (source,) = re.findall(r"```c\n(.*?)```", (ROOT / "docs/plugins.md").read_text(), re.S)
    Path("mine.c").write_text(source)
    assert battery("mine.c", "--shapes", "17x9x33")["verdict"] == "ok"


def test_macros_of_a_source_file_may_have_the_names_of_our_fields():
    names = ["size", "types", "roles", "matrices", "variant", "supports", "index", "count", "bits", "left"]
    Path("gemm.c").write_text(
        "".join(f"#define {name} 1\n" for name in names)
        + "void gemm(const float *a, const float *b, float *c, int one) { *c = *a * *b * one; }\n"
    )
    call = f"gemm(A, B, C, {' * '.join(names)})"
    assert battery("gemm.c", "--call", call, "--square", "--n", 1, "--only", "1x1x1")["verdict"] == "ok"
