"""Many batches or groups are stacked, and most are cleared by likeness. Each must fare as it does alone."""

import math

import ml_dtypes
import numpy as np
import pytest

import gemmcheck

BATCHES, ODD_ONE = 24, 17
ORDER = ["ok", "inconclusive", "reduced-precision", "bug"]


class Place:
    """Where the arrays lie, and where they are judged."""

    def __init__(self, name):
        self.torch = None if name == "cpu" else pytest.importorskip("torch")
        if self.torch and not self.torch.cuda.is_available():
            pytest.skip("no GPU")
        self.device = "cpu" if name == "cpu" else "gpu"
        self.on_gpu = name == "gpu"

    def moved(self, x):
        if not self.on_gpu or not isinstance(x, np.ndarray):
            return x
        words = self.torch.from_numpy(x.view(f"i{x.itemsize}")).cuda()
        return words.view(getattr(self.torch, x.dtype.name))

    def call(self, function, *arrays, **options):
        options = {name: self.moved(value) for name, value in options.items()}
        return function(*map(self.moved, arrays), device=self.device, **options)

    def check(self, *arrays, **options):
        return self.call(gemmcheck.check, *arrays, **options)

    def exact(self, *arrays, **options):
        result = self.call(gemmcheck.exact, *arrays, **options)
        return result.cpu().numpy() if hasattr(result, "cpu") else np.asarray(result)


@pytest.fixture(params=["cpu", "gpu", "host arrays on a gpu"])
def place(request):
    return Place(request.param)


def operands(shares_b, dtype=np.float32, m=9, n=40, k=96):
    rng = np.random.default_rng(5)
    b = rng.standard_normal((k, n) if shares_b else (BATCHES, k, n))
    return rng.standard_normal((BATCHES, m, k)).astype(dtype), b.astype(dtype)


def b_of(b, batch):
    return b if b.ndim == 2 else b[batch]


def to_tf32(x):
    return (x.view(np.uint32) & 0xFFFFE000).view(np.float32)


def nudged(a, b):
    d = a @ b
    d[3, 7] *= 1.002
    return d


def unwritten(a, b):
    d = a @ b
    d[-1, -1] = np.nan
    return d


FAULTS = {
    "none": lambda a, b: a @ b,
    "one element": nudged,
    "a NaN": unwritten,
    "a dropped term": lambda a, b: a[:, :-1] @ b[:-1],
    "tf32": lambda a, b: to_tf32(a) @ to_tf32(b),
    "a slight factor": lambda a, b: a @ b * np.float32(1 + 2e-6),
}


def expect_as_alone(place, a, b, d, **options):
    whole = place.check(a, b, d, **options)
    alone = [place.check(a[i], b_of(b, i), d[i], **options) for i in range(len(a))]
    assert whole.verdict == max((each.verdict for each in alone), key=ORDER.index)
    assert whole["failed_batches"] == [i for i, each in enumerate(alone) if each.status == 1]
    assert whole.causes == alone[whole["batch"]].causes
    if whole["max_ulp"] is not None and math.isfinite(float(whole["max_ulp"])):
        assert whole["max_ulp"] == max(each["max_ulp"] for each in alone)
    return whole


@pytest.mark.parametrize("shares_b", [True, False])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_one_batch_of_many_is_found(place, shares_b, fault):
    a, b = operands(shares_b)
    d = a @ b
    d[ODD_ONE] = FAULTS[fault](a[ODD_ONE], b_of(b, ODD_ONE))
    whole = expect_as_alone(place, a, b, d)
    assert whole["failed_batches"] == ([] if fault == "none" else [ODD_ONE])


def test_batches_that_are_alike_are_not_all_replayed(place):
    a, b = operands(shares_b=False)
    alone = place.check(a[0], b[0], a[0] @ b[0])["coverage"]
    whole = place.check(a, b, a @ b)["coverage"]
    assert whole["elements"] == BATCHES * alone["elements"]
    assert whole["replayed"] < BATCHES * alone["replayed"] / 4


def test_a_fault_that_an_allowance_covers_is_found_in_one_batch(place):
    a, b = operands(shares_b=False, k=512)
    d = to_tf32(a) @ to_tf32(b)
    d[ODD_ONE] = a[ODD_ONE] @ b[ODD_ONE] * np.float32(1.0004)
    assert expect_as_alone(place, a, b, d, math="tf32")["failed_batches"] == [ODD_ONE]


@pytest.mark.parametrize("fault", ["a small term is lost", "an element is moved"])
def test_a_fault_below_the_noise_of_an_allowance_in_use_is_found_in_one_batch(place, fault):
    a, b = operands(shares_b=False, m=64, n=64, k=64)
    a[..., -1] *= 0.001
    d = to_tf32(a) @ to_tf32(b)
    if fault == "a small term is lost":
        d[ODD_ONE] = to_tf32(a)[ODD_ONE, :, :-1] @ to_tf32(b)[ODD_ONE, :-1]
    else:
        d[ODD_ONE].flat[abs(d[ODD_ONE] - a[ODD_ONE] @ b[ODD_ONE]).argmin()] += 0.012
    assert expect_as_alone(place, a, b, d, math="tf32")["failed_batches"] == [ODD_ONE]


def test_a_batch_whose_sums_cancel_leaves_the_whole_inconclusive(place):
    a, b = operands(shares_b=False, k=600)
    a[ODD_ONE, :, 300:] = -a[ODD_ONE, :, :300]
    b[ODD_ONE, 300:] = b[ODD_ONE, :300]
    order = np.random.default_rng(1).permutation(600)
    assert expect_as_alone(place, a, b, a[:, :, order] @ b[:, order]).verdict == "inconclusive"


@pytest.mark.parametrize("dtype", [np.float64, np.float16, ml_dtypes.bfloat16])
def test_batches_of_very_different_sizes_in_any_layout(place, dtype):
    a, b = operands(shares_b=False, dtype=dtype)
    a *= np.exp2(np.arange(BATCHES) % 7 - 3).astype(dtype)[:, None, None]
    b = np.ascontiguousarray(b.transpose(2, 0, 1)).transpose(1, 2, 0)
    wide = np.float64 if dtype == np.float64 else np.float32
    d = (a.astype(wide) @ b.astype(wide)).astype(dtype)
    assert expect_as_alone(place, a, b, d).verdict == "ok"
    d[ODD_ONE, 2] = d[ODD_ONE, 3]
    assert expect_as_alone(place, a, b, d)["failed_batches"] == [ODD_ONE]


@pytest.mark.parametrize("shares_b", [True, False])
@pytest.mark.parametrize("limit", [{}, {"memory_limit": "1M"}])
def test_the_exact_result_of_batches_is_that_of_each(place, shares_b, limit):
    a, b = operands(shares_b, np.float64)
    c = np.random.default_rng(2).standard_normal((BATCHES, 1, 40))
    whole = place.exact(a, b, c, alpha=0.3, beta=2, **limit)
    for i in range(BATCHES):
        assert np.array_equal(whole[i], gemmcheck.exact(a[i], b_of(b, i), c[i], alpha=0.3, beta=2))


def test_ragged_groups(place):
    rng = np.random.default_rng(3)
    sizes = rng.choice([0, 1, 3, 7, 20, 150], BATCHES)
    sizes[ODD_ONE] = 7
    ends = np.cumsum(sizes).astype(np.int32)
    a = rng.standard_normal((ends[-1], 96), np.float32)
    b = operands(shares_b=False)[1]
    rows = [slice(end - size, end) for end, size in zip(ends, sizes, strict=True)]
    each = [gemmcheck.exact(a[own], b[g]) for g, own in enumerate(rows)]
    assert np.array_equal(place.exact(a, b, offsets=ends), np.concatenate(each))
    d = np.concatenate([a[own] @ b[g] for g, own in enumerate(rows)])
    right = place.check(a, b, d, offsets=ends)
    assert right.verdict == "ok" and right["coverage"]["elements"] == d.size
    assert right["digest"] == gemmcheck.check(a, b, d, offsets=ends, device="cpu")["digest"]
    d[rows[ODD_ONE]] = a[rows[ODD_ONE]] @ b[ODD_ONE - 1]
    wrong = place.check(a, b, d, offsets=ends)
    assert wrong["failed_groups"] == [ODD_ONE] and wrong.causes == ["wrong-group"]


def test_each_batch_has_its_own_bias_and_scales(place):
    rng = np.random.default_rng(4)
    a, b = (x.astype(ml_dtypes.float8_e4m3fn) for x in operands(shares_b=False, k=256))
    scales = {
        "a_scale": rng.uniform(0.5, 2, (BATCHES, 9, 2)).astype(np.float32),
        "b_scale": rng.uniform(0.5, 2, (BATCHES, 2, 40)).astype(np.float32),
    }
    values_of_a = a.astype(np.float64) * scales["a_scale"].repeat(128, 2)
    product = values_of_a @ (b.astype(np.float64) * scales["b_scale"].repeat(128, 1))
    for fused in {}, {"bias": rng.standard_normal((BATCHES, 1, 40), np.float32), "activation": "relu"}:
        d = (np.maximum(product + fused["bias"], 0) if fused else product).astype(np.float32)
        right = place.check(a, b, d, **scales, **fused)
        assert right.verdict == "ok" and right["rel_l2"] < 1e-7
        d[ODD_ONE] *= 2
        assert place.check(a, b, d, **scales, **fused)["failed_batches"] == [ODD_ONE]
