"""Simple kernels in NumPy, and what to expect of their verdicts."""

import ml_dtypes
import numpy as np
from command_line import causes

BF16 = ("--type", "bf16", "--out-type", "bf16")


def expect(results, verdict, *named):
    assert (results["verdict"], sorted(causes(results))) == (verdict, sorted(named)), results["explanation"]


def evidence(results, cause):
    """The sentence of a bug that has this cause alone."""
    expect(results, "bug", cause)
    return results["findings"][0]["evidence"]


def gaussian(rng, m, n, k, dtype=np.float32):
    return rng.normal(size=(m, k)).astype(dtype), rng.normal(size=(k, n)).astype(dtype)


def to_bf16(x):
    """Widened again, since an .npz file has no bf16."""
    return np.asarray(x).astype(ml_dtypes.bfloat16).astype(np.float32)


def masked_to_bf16(x):
    return (x.view(np.uint32) >> 16 << 16).view(np.float32)


def to_f16(x):
    return np.asarray(x).astype(np.float16)


def to_tf32(x, nearest=True):
    """Ties go away from zero, as in cvt.rna."""
    bits = x.astype(np.float32).view(np.uint32) + np.uint32(1 << 12 if nearest else 0)
    return (bits >> 13 << 13).view(np.float32)


def exact(a, b):
    return a.astype(np.float64) @ b.astype(np.float64)


def in_steps(a, b, step, rounded):
    """The running sum is rounded after every `step` terms."""
    total = rounded(np.zeros((a.shape[0], b.shape[1])))
    with np.errstate(all="ignore"):
        for first in range(0, b.shape[0], step):
            total = rounded(total + exact(a[:, first : first + step], b[first : first + step]))
    return total


def plain_loop(a, b):
    return in_steps(a, b, 1, lambda x: x.astype(np.float32))


def split_in_bf16(a, b, length):
    starts = range(0, b.shape[0], length)
    return to_bf16(sum(to_bf16(exact(a[:, k : k + length], b[k : k + length])) for k in starts))
