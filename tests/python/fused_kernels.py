"""Kernels with a bias and an activation, in NumPy: correct ones, and ones with a known fault."""

import math
from dataclasses import dataclass

import ml_dtypes
import numpy as np

import gemmcheck

TYPES = {"f64": np.float64, "f32": np.float32, "f16": np.float16, "bf16": ml_dtypes.bfloat16}
ACTIVATIONS = ["relu", "gelu", "gelu-tanh", "silu"]
erf = np.vectorize(math.erf, otypes=[np.float64])


def activate(name, x, gate_error=0.0):
    """In the precision of x, by the textbook's formulas, which cancel for a negative x."""
    if name in (None, "relu"):
        return np.maximum(x, 0) if name else x
    if name == "gelu":
        odd = erf(x * math.sqrt(0.5)).astype(x.dtype)
    else:
        odd = np.tanh(x / 2 if name == "silu" else math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x))
    return (x * ((1 + odd) / 2 + gate_error)).astype(x.dtype)


@dataclass
class Layer:
    a: np.ndarray
    b: np.ndarray
    bias: np.ndarray
    activation: str | None

    @classmethod
    def random(cls, kind, activation, m=48, n=40, k=136, seed=0):
        rng, dtype = np.random.default_rng(seed), TYPES[kind]
        a, b = rng.normal(size=(m, k)), rng.normal(size=(k, n)) / math.sqrt(k)
        return cls(a.astype(dtype), b.astype(dtype), rng.normal(size=n).astype(dtype), activation)

    def wide(self, x):
        return x.astype(np.float64 if self.a.dtype == np.float64 else np.float32)

    def stored(self, x):
        return self.wide(x.astype(self.a.dtype))

    def product(self, terms=slice(None)):
        return self.wide(self.a[:, terms]) @ self.wide(self.b[terms])

    def addend(self):
        return self.wide(self.bias)

    def before(self):
        return self.product() + self.addend()

    def finish(self, x):
        return activate(self.activation, x)

    def check(self, d, **options):
        d = d.astype(self.a.dtype)
        return gemmcheck.check(self.a, self.b, d, bias=self.bias, activation=self.activation, **options)


def starts_from_the_bias(x):
    total = np.tile(x.addend(), (len(x.a), 1))
    for column, row in zip(x.wide(x.a).T, x.wide(x.b), strict=True):
        total += np.outer(column, row)
    return x.finish(total)


def approximate_gate(x):
    """Errs as much as the hardware's tanh was measured to."""
    before = x.before()
    error = 9 * np.finfo(before.dtype).eps * np.sign(np.sin(997 * before))
    return activate(x.activation, before, error)


CORRECT = {
    "fused": lambda x: x.finish(x.before()),
    "starts from the bias": starts_from_the_bias,
    "stores before the activation": lambda x: x.finish(x.stored(x.before())),
    "stores before the bias": lambda x: x.finish(x.stored(x.product()) + x.addend()),
    "stores after each step": lambda x: x.finish(x.stored(x.stored(x.product()) + x.addend())),
    "approximate gate": approximate_gate,
}


def with_bias(change):
    return lambda x: x.finish(x.product() + change(x.addend(), len(x.a)))


def unwritten_rows(x):
    d = x.finish(x.before())
    d[-(len(d) // 3 + 1) :] = 0
    return d


def misreads_a(x):
    return x.finish(x.wide(np.roll(x.a, -1, axis=1)) @ x.wide(x.b) + x.addend())


# The kernel, its cause, and what the evidence says.
FAULTS = {
    "no bias": (with_bias(lambda v, m: 0), "wrong-epilogue", "bias is missing"),
    "bias twice": (with_bias(lambda v, m: 2 * v), "wrong-epilogue", "added twice"),
    "bias shifted": (with_bias(lambda v, m: np.roll(v, -1)), "wrong-epilogue", "column + 1"),
    "bias by row": (with_bias(lambda v, m: np.resize(v, m)[:, None]), "wrong-epilogue", "wrong axis"),
    "bias of one tile": (with_bias(lambda v, m: np.resize(v[:16], len(v))), "wrong-epilogue", "mod 16"),
    "drops terms": (lambda x: x.finish(x.product(slice(-8)) + x.addend()), "k-terms-dropped", "last 8"),
    "doubles alpha": (lambda x: x.finish(2 * x.product() + x.addend()), "wrong-scale", "2·A·B"),
    "misreads A": (misreads_a, "operand-misread", " 1 instead of k"),
    "unwritten rows": (unwritten_rows, "unwritten", "always 0"),
}
FAULTS_OF_ACTIVATIONS = {
    "bias last": (lambda x: x.finish(x.product()) + x.addend(), "wrong-epilogue", "after the activation"),
    "no activation": (lambda x: x.before(), "wrong-epilogue", ", is missing"),
    "no epilogue": (lambda x: x.product(), "wrong-epilogue", "both missing"),
}
