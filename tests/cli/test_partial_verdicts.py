"""Coarser arithmetic in a part of the result, and faults of the same size and place."""

import numpy as np
import pytest
from known_results import BF16, exact, expect, gaussian, plain_loop, to_bf16, to_f16, to_tf32

PLACES = {"all": np.s_[:, :], "tile": np.s_[16:32, 32:48], "columns": np.s_[:, 61:], "row": np.s_[47:, :]}


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def operands(rng, data):
    a, b = gaussian(rng, 48, 64, 1024)
    if data == "softmax":
        a = np.exp(a) / np.exp(a).sum(1, keepdims=True)
    if data == "positive":
        a, b = rng.random(a.shape), rng.random(b.shape)
    return to_bf16(a), to_bf16(b)


def in_uneven_slices(a, b):
    """No model of the judge has these."""
    return to_bf16(sum(to_bf16(exact(a[:, k], b[k])) for k in np.s_[:320, 320:672, 672:]))


@pytest.mark.parametrize("place", PLACES.values(), ids=PLACES)
@pytest.mark.parametrize("data", ["normal", "softmax", "positive"])
def test_a_few_narrow_slices_are_named_wherever_they_are(check, rng, data, place):
    a, b = operands(rng, data)
    d = to_bf16(exact(a, b))
    d[place] = in_uneven_slices(a, b)[place]
    expect(check(*BF16, A=a, B=b, D=d), "reduced-precision", "narrow-reduction")


def with_atomics(rng, a, b, slices):
    """Each tile of 8 columns takes the slices in an order of its own."""
    parts = [to_bf16(exact(a[:, k], b[k])) for k in np.array_split(np.arange(len(b)), slices)]
    d = to_bf16(np.zeros(parts[0].shape))
    for first in range(0, d.shape[1], 8):
        tile = np.s_[:, first : first + 8]
        for i in rng.permutation(slices):
            d[tile] = to_bf16(d[tile].astype(np.float64) + parts[i][tile])
    return d


@pytest.mark.parametrize(("place", "slices"), [("tile", 12), ("columns", 20), ("row", 32)])
@pytest.mark.parametrize("data", ["normal", "softmax", "positive"])
def test_a_small_part_may_have_many_slices(check, rng, data, place, slices):
    a, b = operands(rng, data)
    d = to_bf16(exact(a, b))
    d[PLACES[place]] = with_atomics(rng, a, b, slices)[PLACES[place]]
    expect(check(*BF16, "--preset", "torch", A=a, B=b, D=d), "ok")


def test_half_of_a_result_may_not_err_like_many_slices(check, rng):
    a, b = to_bf16(rng.normal(size=(48, 8192))), to_bf16(rng.normal(size=(8192, 64)))
    d = exact(a, b)
    d[24:] += rng.uniform(-3.2, 3.2, (24, 64))
    assert check(*BF16, "--preset", "torch", A=a, B=b, D=to_bf16(d))["verdict"] == "bug"


def test_a_split_part_of_sums_that_cancel_is_no_bug_where_it_is_allowed(check, rng):
    a = to_bf16(rng.random((20, 1640)) * np.repeat([1, -1], 820))
    b, c = to_bf16(np.full((1640, 40), 0.3)), to_bf16(rng.normal(size=(20, 40)))
    d = to_bf16(0.7 * exact(a, b) + c)
    total = c
    for k in rng.permutation(np.arange(1640).reshape(8, -1)):
        total = to_bf16(total + to_bf16(0.7 * exact(a[:, k], b[k])))
    d[:, 31:] = total[:, 31:]
    options = ("--preset", "torch", "--alpha", "0.7", "--beta", "1")
    assert check(*BF16, *options, A=a, B=b, C=c, D=d)["verdict"] in ("ok", "inconclusive")


def test_slices_that_favour_whole_numbers_are_no_cast(check, rng):
    """The last addition is often a tie, and from 512 on the even f16 numbers are whole."""
    a, b = (to_f16(np.maximum(x, 0)) for x in gaussian(rng, 32, 64, 4096))
    first, second = (to_f16(exact(a[:, k], b[k])) for k in np.s_[:1999, 1999:])
    expect(check(A=a, B=b, D=first + second), "reduced-precision", "narrow-reduction")


@pytest.mark.parametrize("count", [1, 3, 30])
def test_lone_errors_of_that_size_are_a_bug(check, rng, count):
    a, b = operands(rng, "normal")
    d = to_bf16(exact(a, b))
    struck = rng.choice(d.size, count, replace=False)
    d.view(np.int32).flat[struck] += rng.choice([-2, 2], count) << 16
    assert check(*BF16, A=a, B=b, D=d)["verdict"] == "bug"


def test_a_loss_of_that_size_in_a_tile_is_a_bug(check, rng):
    a, b = operands(rng, "positive")
    d = to_bf16(exact(a, b))
    d[PLACES["tile"]] = to_bf16(exact(a, b) - 2 * rng.random(d.shape))[PLACES["tile"]]
    assert check(*BF16, A=a, B=b, D=d)["verdict"] == "bug"


@pytest.mark.parametrize("count", [3, 5, 7])
def test_tf32_in_a_few_elements_is_named(check, rng, count):
    a, b = gaussian(rng, 20, 24, 96)
    d = a @ b
    d[19, -count:] = exact(to_tf32(a), to_tf32(b))[19, -count:]
    expect(check(A=a, B=b, D=d), "reduced-precision", "tf32")


@pytest.mark.parametrize("fault", ["bf16", "lost terms"])
def test_a_wrong_tile_convicts_no_rows_that_drift(check, rng, fault):
    """Saturated pixels times a dropout mask are equal terms, whose roundings line up."""
    walks = 6 * np.cumsum(rng.normal(size=(64, 2048)), axis=1) + rng.uniform(50, 250, (64, 1))
    a = (np.clip(np.round(walks), 0, 255) / 255).astype(np.float32)
    b = ((rng.random((2048, 64)) < 0.9) / 0.9).astype(np.float32)
    d, rows, cols = plain_loop(a, b), a[32:], b[:, 32:]
    if fault == "bf16":
        d[32:, 32:] = plain_loop(to_bf16(rows), to_bf16(cols))
        expect(check(A=a, B=b, D=d), "reduced-precision", "narrow-inputs")
    else:
        d[32:, 32:] = plain_loop(rows[:, :-32], cols[:-32])
        expect(check(A=a, B=b, D=d), "bug", "k-terms-dropped")


@pytest.mark.parametrize(("k", "tile"), [(100, 8), (77, 32), (1001, 64)])
def test_the_remainder_of_k_may_be_left_uncut(check, rng, k, tile):
    a, b = gaussian(rng, 128, 128, k)
    cut = k - k % tile
    d = (exact(to_tf32(a[:, :cut]), to_tf32(b[:cut])) + exact(a[:, cut:], b[cut:])).astype(np.float32)
    expect(check("--preset", "triton", A=a, B=b, D=d), "ok")
    expect(check(A=a, B=b, D=d), "reduced-precision", "tf32")


@pytest.mark.parametrize("allowance", [("--preset", "torch"), ("--reduction", "f16")])
def test_an_idle_allowance_does_not_make_a_lost_tile_look_like_rounding(check, rng, allowance):
    a, b = to_f16(rng.random((128, 4096))), to_f16(rng.random((4096, 128)))
    d = exact(a, b)
    struck = rng.choice(d.size, 8, replace=False)
    d.flat[struck] -= exact(a[:, 640:704], b[640:704]).flat[struck]
    assert check(*allowance, A=a, B=b, D=to_f16(d))["verdict"] == "bug"


@pytest.mark.parametrize("headroom", [2, 2.5, 3])
def test_a_soft_cap_is_no_narrow_sum(check, rng, headroom):
    a, b = gaussian(rng, 36, 36, 103)
    a, b = to_bf16(np.exp(1.5 * a) / 312), to_bf16(b + 0.5)
    cap = headroom * np.abs(exact(a, b)).max()
    assert check(*BF16, A=a, B=b, D=to_bf16(cap * np.tanh(exact(a, b) / cap)))["verdict"] == "bug"


def test_an_allowance_does_not_make_a_bug_of_slightly_coarser_arithmetic(check, rng):
    a, b = (to_bf16(x) for x in gaussian(rng, 32, 300, 128))
    scales = np.abs(b).max(axis=0) / 127
    d = to_bf16(exact(a, np.round(b / scales) * scales))
    expect(check(*BF16, "--preset", "torch", A=a, B=b, D=d), "reduced-precision", "narrow-inputs")


def test_a_narrow_accumulator_does_not_lose_a_tail_and_sum_the_rest_exactly(check, rng):
    a, b = to_f16(rng.random((33, 4096))), to_f16(rng.random((4096, 40)))
    d = to_f16(exact(a[:, :-128], b[:-128]))
    expect(check("--accumulate", "f16", A=a, B=b, D=d), "bug", "k-terms-dropped")


@pytest.mark.parametrize("step", [1, 16, 64])
def test_but_it_may_swallow_all_that_follows_a_large_term(check, rng, step):
    a, b = to_f16(rng.random((24, 2048)) / 64), to_f16(rng.uniform(0.5, 1, (2048, 24)))
    a[:, 0] = rng.uniform(1500, 2000, 24)
    d = np.zeros((24, 24), np.float16)
    for first in range(0, 2048, step):
        d = to_f16(d + exact(a[:, first : first + step], b[first : first + step]))
    expect(check("--accumulate", "f16", A=a, B=b, D=d), "ok")


def test_an_order_that_only_follows_the_errors_says_so(check):
    a, b = gaussian(np.random.default_rng(0), 32, 32, 1024)
    d = to_bf16(sum(to_bf16(exact(a[:, k], b[k])) for k in np.s_[:512, 512:700, 700:]))
    result = check(A=a, B=b, D=d)
    expect(result, "reduced-precision", "narrow-reduction")
    assert "only roughly" in result["explanation"]


@pytest.mark.parametrize("length", [448, 576, 704, 1152])
@pytest.mark.parametrize("declared", [False, True])
def test_a_split_of_equal_sums_is_no_fault_of_the_terms(check, rng, length, declared):
    a, b = to_bf16(np.full((16, 3354), 0.1)), to_bf16(np.full((3354, 256), 0.01))
    c = to_bf16(rng.normal(size=(16, 256)))
    slices = np.split(np.arange(3354), range(length + 24, 3354, length))
    parts = (to_bf16(exact(a[:, k], b[k])) for k in slices)
    d = to_bf16(0.7 * sum(parts).astype(np.float64) + 1.3 * c.astype(np.float64))
    options = ("--alpha", "0.7", "--beta", "1.3", *(("--preset", "torch") if declared else ()))
    named = () if declared else ("narrow-reduction",)
    expect(check(*BF16, *options, A=a, B=b, C=c, D=d), "ok" if declared else "reduced-precision", *named)
