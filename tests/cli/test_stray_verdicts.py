"""Values from outside the operands, which some index map always comes near."""

import numpy as np
import pytest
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
    assert "split-K" not in evidence(check(*BF16, *options, A=a, B=b, D=to_bf16(exact(read, b))), "unexplained")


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
