"""The simulated cards under each command, and `check --kernel`."""

import json
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from command_line import battery, causes, run

CARDS = ["sim-v100", "sim-a100", "sim-ada", "sim-h100", "sim-b200", "sim-mi250", "sim-mi300"]


def results(*words):
    done = run(*words, "--device", "cpu", "--json")
    return json.loads(done.stdout or pytest.fail(done.stderr))


def refusal(*words):
    done = run(*words, "--device", "cpu")
    assert done.returncode == 2, done.stdout
    return done.stderr


def computed(kernel, *words, **arrays):
    """The results of `check --kernel`, and the D that it saves."""
    np.savez("case.npz", **arrays)
    return results("check", "case.npz", "--kernel", kernel, "-o", "D.npy", *words), np.load("D.npy")


def normal(*shape, dtype=np.float16):
    return np.random.default_rng(shape).standard_normal(shape).astype(dtype)


def test_list_has_every_card_and_marks_the_unvalidated():
    kernels = {kernel["name"]: kernel for kernel in results("list")["kernels"]}
    assert all(kernels[card]["available"] for card in CARDS)
    assert [card for card in CARDS if "unvalidated" in kernels[card]["description"]] == CARDS[-3:]


def test_a_sweep_finds_every_card_correct_and_tells_their_units_apart():
    sizes = ["--m", 9, "--n", 17, "--k", 1000, "--dist", "unit"]
    rows = results("sweep", *CARDS, "--type", "f16", "--out-type", "f32", *sizes)["rows"]
    assert [(row["kernel"], row["verdict"]) for row in rows] == [(card, "ok") for card in CARDS]
    digest = {row["kernel"]: row["digest"] for row in rows}
    assert digest["sim-a100"] == digest["sim-ada"]
    assert digest["sim-h100"] == digest["sim-b200"]
    assert len(set(digest.values())) == 5


@pytest.mark.parametrize("card", ["sim-h100", "sim-mi300"])
def test_a_card_passes_the_probes(card):
    assert battery(card, "--type", "bf16", "--shapes", "19x35x70,1x1x1")["verdict"] == "ok"


def test_the_mi250_is_found_to_flush():
    found = battery("sim-mi250", "--type", "f16", "--out-type", "f32", "--shapes", "19x35x70")
    assert causes(found) == ["flushed-subnormals"]


@pytest.mark.parametrize(
    ("kernel", "kind"),
    [
        ("sim-v100", "bf16"),
        ("sim-a100", "e4m3"),
        ("sim-h100", "e4m3fnuz"),
        ("sim-mi250", "e5m2"),
        ("sim-mi300", "e4m3"),
        ("openblas", "e4m3"),
    ],
)
def test_a_type_that_the_kernel_lacks_is_refused(kernel, kind):
    assert f"{kernel} does not take {kind} inputs" in refusal("tolerance", kernel, "--type", kind)


def test_an_fp8_unit_passes_the_battery():
    assert battery("sim-h100", "--type", "e4m3", "--shapes", "9x7x300")["verdict"] == "ok"


def fp8_row(card, kind, *words):
    sizes = ["--m", 8, "--n", 8, "--k", 16384, "--dist", "unit"]
    (row,) = results("sweep", card, "--type", kind, *sizes, *words)["rows"]
    assert row["verdict"] == "ok"
    return row


@pytest.mark.parametrize("card", ["sim-ada", "sim-h100"])
def test_fast_accumulation_loses_a_tenth_of_a_long_sum(card):
    assert 1e-4 < fp8_row(card, "e4m3")["rel_l2"] < 1e-3
    assert 0.1 < fp8_row(card, "e4m3", "--fast-accumulate")["rel_l2"] < 0.4


@pytest.mark.parametrize(("card", "kind"), [("sim-b200", "e5m2"), ("sim-mi300", "e4m3fnuz")])
def test_long_fp8_sums_need_no_promotion(card, kind):
    row = fp8_row(card, kind)
    assert row["rel_l2"] < 1e-6
    assert fp8_row(card, kind, "--fast-accumulate")["digest"] == row["digest"]


def test_generated_fp8_stays_within_its_range():
    words = ["--type", "e4m3fnuz", "--dist", "lognormal", "--m", 8, "--n", 8, "--k", 16384]
    assert results("sweep", "sim-mi300", *words)["rows"][0]["rel_l2"] < 1e-6


@pytest.mark.parametrize("fast", [[], ["--fast-accumulate"]])
@pytest.mark.parametrize("dist", ["unit", "normal"])
def test_the_fp8_tolerance_holds_hopper_with_little_to_spare(dist, fast):
    words = ["--type", "e4m3", "--dist", dist, "--m", 32, "--n", 32, "--k", 8192, *fast]
    (row,) = results("sweep", "sim-h100", *words)["rows"]
    tolerance = results("tolerance", *words)
    assert tolerance["fast_accumulate"] == bool(fast)
    assert row["rel_l2"] < tolerance["l2"] < 4 * row["rel_l2"]
    assert row["max_error"] < tolerance["atol"] + tolerance["rtol"] * tolerance["rms_result"]
    assert results("tolerance", "sim-h100", *words)["kernel_l2"] == pytest.approx(row["rel_l2"])


@pytest.mark.parametrize(
    ("card", "unit"), [("sim-v100", "Volta"), ("sim-a100", "Ampere"), ("sim-h100", "Hopper")]
)
def test_the_saved_result_is_the_one_that_was_judged(card, unit):
    a, b = normal(20, 300), normal(300, 30)
    first, d = computed(card, "--out-type", "f32", A=a, B=b)
    assert (first["verdict"], first["kernel"], first["match"]) == ("ok", card, f"{unit} tensor cores")
    np.savez("again.npz", A=a, B=b, D=d)
    assert results("check", "again.npz")["digest"] == first["digest"]


def test_the_accumulator_starts_from_c_only_where_both_scalars_are_one():
    # 3/4 of an ulp of C: the unit cuts it off, and the epilogue rounds it up.
    a, b = np.float16([[3 * 2**-12]]), np.float16([[2**-13]])
    assert computed("sim-h100", "--beta", 1, A=a, B=b, C=np.float32([[1]]))[1] == 1
    assert computed("sim-h100", "--beta", 2, A=a, B=b, C=np.float32([[0.5]]))[1] == 1 + 2**-23


def test_batches_vectors_biases_and_transposes_keep_their_shapes():
    a, b, bias = (np.rint(4 * normal(*shape)) for shape in [(3, 1, 5, 40), (2, 40, 7), (7,)])
    found, d = computed("sim-a100", "--beta", 1, A=a, B=b, C=bias)
    assert (found["verdict"], found["batches"], d.dtype) == ("ok", 6, np.float16)
    np.testing.assert_array_equal(d, a @ b + bias)
    np.testing.assert_array_equal(computed("sim-a100", A=a, B=b[0, :, 0])[1], a @ b[0, :, 0])
    _, d = computed("sim-a100", "--transpose-b", "--transpose-d", A=a[0, 0], B=b[0].T)
    np.testing.assert_array_equal(d, (a[0, 0] @ b[0]).T)


def test_a_case_with_a_result_gives_only_its_type():
    found, d = computed("sim-a100", A=normal(4, 50), B=normal(50, 6), D=normal(4, 6, dtype=np.float32))
    assert (found["verdict"], d.dtype) == ("ok", np.float32)


def test_another_cards_result_can_be_the_reference():
    a, b = normal(20, 300), normal(300, 30)
    np.save("volta.npy", computed("sim-v100", "--out-type", "f32", A=a, B=b)[1])
    found, _ = computed("sim-h100", "--out-type", "f32", "--expected", "volta.npy", A=a, B=b)
    assert found["expected"]["match"] == "Volta tensor cores"


def test_check_takes_fp8_values():
    a, b = (normal(*s, dtype=ml_dtypes.float8_e4m3fn).astype(np.float32) for s in [(8, 512), (512, 9)])
    promoted, d = computed("sim-h100", "--type", "e4m3", A=a, B=b)
    fast, fast_d = computed("sim-h100", "--type", "e4m3", "--fast-accumulate", A=a, B=b)
    assert (promoted["verdict"], fast["verdict"]) == ("ok", "ok")
    assert not (fast_d.view(np.uint32) % 2**10).any()
    assert (d.view(np.uint32) % 2**10).any()


def test_check_takes_codes_of_two_fp8_types():
    a, b = (np.rint(normal(*shape, dtype=np.float32)) for shape in [(8, 200), (200, 9)])
    codes = {"A": a.astype(ml_dtypes.float8_e4m3fn), "B": b.astype(ml_dtypes.float8_e5m2)}
    types = ["--a-type", "e4m3", "--b-type", "e5m2"]
    found, d = computed("sim-ada", *types, **{name: x.view(np.uint8) for name, x in codes.items()})
    assert (found["verdict"], d.dtype) == ("ok", np.float32)
    np.testing.assert_array_equal(d, a @ b)
    assert "e4m3 and e5m2 inputs" in refusal("check", "case.npz", *types, "--kernel", "cpu-loop")


def test_a_faulty_kernel_is_diagnosed():
    a, b = normal(20, 70, dtype=np.float32), normal(70, 30, dtype=np.float32)
    assert causes(computed("faulty-drops-k-tail", A=a, B=b)[0]) == ["k-terms-dropped"]


def test_a_source_file_computes_d_or_crashes():
    Path("dot.c").write_text(
        """#include <stdlib.h>
        void dot(int k, const float *a, const float *b, float *d) {
            if (k > 2) abort();
            *d = a[0] * b[0] + a[1] * b[1];
        }"""
    )
    call = ["--call", "dot(K, A, B, C)"]
    assert computed("dot.c", *call, A=np.float32([1, 2]), B=np.float32([3, 4]))[1] == 11
    np.savez("long.npz", A=np.float32([1, 2, 3]), B=np.float32([3, 4, 5]))
    words = ["check", "long.npz", "--kernel", "dot.c", *call, "-o", "none.npy"]
    found = results(*words)
    assert (found["verdict"], causes(found)) == ("bug", ["crash"])
    assert run(*words, "--out", "report").returncode == 1
    assert not Path("none.npy").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-o", "D.npy"], "needs --kernel"),
        (["--call", "f(A, B, C)"], "need --kernel"),
        (["--kernel", "sim-h100", "--d", "D"], "cannot go with --d"),
        (["--kernel", "sim-h100", "--a-scale", "2"], "with such scales"),
        (["--kernel", "sim-h1000"], "unknown kernel"),
        (["--kernel", "openblas"], "openblas does not take f16"),
        (["--kernel", "sim-h100", "--multiple-of", "8"], "the nearest shape that sim-h100 takes is 8x8x56"),
        (["--kernel", "sim-h100", "--beta", "1"], "C holds f32 values that are not f16"),
        (["--kernel", "sim-h100", "-o", "no/folder/D.npy"], "no/folder"),
    ],
)
def test_bad_usage_is_refused(words, message):
    np.savez("case.npz", A=normal(4, 50), B=normal(50, 6), C=normal(4, 6, dtype=np.float32), D=normal(4, 6))
    assert message in refusal("check", "case.npz", *words)
