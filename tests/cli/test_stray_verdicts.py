"""Values from outside the operands, which some index map always comes near."""

import numpy as np
import pytest
from command_line import causes
from known_results import BF16, evidence, exact, gaussian, to_bf16, to_f16


@pytest.mark.parametrize(("rounded", "options"), [(to_f16, ()), (to_bf16, BF16), (np.float32, ())])
@pytest.mark.parametrize("operand", "AB")
@pytest.mark.costly(cases=2)
def test_one_stray_entry_is_placed_and_given_no_map(check, rng, rounded, options, operand):
    case = dict(zip("AB", map(rounded, gaussian(rng, 40, 48, 200)), strict=True))
    read = {name: x.copy() for name, x in case.items()}
    read[operand][31, 17] = case[operand][31, 17] + 1.25
    sentence = evidence(check(*options, **case, D=rounded(exact(*read.values()))), "unexplained")
    assert f"entry (31, 17) of {operand}" in sentence and "split-K" not in sentence
    value = float(sentence.partition("read as about ")[2].partition(",")[0])
    assert value == pytest.approx(float(read[operand][31, 17]), abs=0.02)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("options", [(), ("--preset", "torch")])
@pytest.mark.costly(cases=2)
def test_a_stale_fragment_of_one_row_is_given_no_map(check, seed, options):
    rng = np.random.default_rng(seed)
    a, b = map(to_bf16, gaussian(rng, 32, 32, 1024))
    read = a.copy()
    read[21, 48:56] = to_bf16(rng.normal(size=8))
    results = check(*BF16, *options, A=a, B=b, D=to_bf16(exact(read, b)))
    assert "split-K" not in evidence(results, "unexplained")


def test_a_row_that_is_misread_over_several_terms_keeps_its_map(check, rng):
    a, b = map(to_f16, gaussian(rng, 32, 48, 200))
    read = a.copy()
    read[21, 48:64] = a[21, 64:80]
    assert "k + 16" in evidence(check(A=a, B=b, D=to_f16(exact(read, b))), "operand-misread")


def test_a_clamp_of_a_few_elements_is_not_unwritten(check, rng):
    a, b = gaussian(rng, 100, 12, 64)
    d = a @ b
    d[:, -1] = np.minimum(d[:, -1], np.sort(d[:, -1])[-6] + np.float32(0.001))
    assert "column 11" in evidence(check(A=a, B=b, D=d), "unexplained")


def test_a_constant_in_one_column_is_a_wrong_bias_where_there_is_one(check, rng):
    a, b = map(to_bf16, gaussian(rng, 32, 33, 128))
    bias = to_bf16(rng.normal(size=33))
    d = to_bf16(exact(a, b) + bias + 0.83 * (np.arange(33) == 32))
    sentence = evidence(check(*BF16, A=a, B=b, bias=bias, D=d), "wrong-epilogue")
    assert "column 32" in sentence
    assert float(sentence.partition("off by about ")[2].partition(",")[0]) == pytest.approx(0.83, abs=0.02)


def test_zeros_in_rows_of_padding_may_be_a_lost_bias(check, rng):
    a, b = gaussian(rng, 32, 24, 64)
    a[16:] = 0
    bias = rng.normal(size=24).astype(np.float32)
    d = a @ b
    d[:16] += bias
    assert "come from: wrong-epilogue." in evidence(check(A=a, B=b, bias=bias, D=d), "unwritten")


def test_a_map_that_finds_only_zeros_does_not_stand_in_for_a_lost_term(check, rng):
    a, b = gaussian(rng, 100, 24, 100)
    a = np.tril(np.abs(a))
    read = a.copy()
    read[96:, 24] = 0
    d = read @ b
    d[16:24, :8] += rng.normal(size=(8, 8)).astype(np.float32)
    results = check(A=a, B=b, D=d)
    assert results["verdict"] == "bug" and "operand-misread" not in causes(results)
