"""Quantised operands and correct kernels for them, in NumPy and independent of the product's code.

Both operands are held as lines by terms, so B is transposed here.
"""

from dataclasses import dataclass, replace

import ml_dtypes
import numpy as np

F32 = np.float32
FLOATS = {
    "f32": np.float32,
    "f16": np.float16,
    "bf16": ml_dtypes.bfloat16,
    "e4m3": ml_dtypes.float8_e4m3fn,
    "e5m2": ml_dtypes.float8_e5m2,
    "e4m3fnuz": ml_dtypes.float8_e4m3fnuz,
    "e2m1": ml_dtypes.float4_e2m1fn,
}
INTEGERS = {"i8": (-128, 127), "u8": (0, 255), "i4": (-8, 7), "u4": (0, 15), "i32": (-(2**31), 2**31 - 1)}


def largest(name):
    return INTEGERS[name][1] if name in INTEGERS else float(ml_dtypes.finfo(FLOATS[name]).max)


def rounded(x, name):
    """To nearest even, saturating."""
    if name in INTEGERS:
        return np.clip(np.rint(x), *INTEGERS[name]).astype(float)
    return np.clip(x, -largest(name), largest(name)).astype(F32).astype(FLOATS[name]).astype(float)


@dataclass(frozen=True)
class Operand:
    type: str
    codes: np.ndarray
    scales: np.ndarray | None = None
    zeros: np.ndarray | None = None
    block: tuple[int, int] = (1, 1)
    tensor_scale: float = 1.0

    def spread(self, table, default):
        if table is None:
            return np.full(self.codes.shape, default, float)
        lines, terms = np.ogrid[: len(self.codes), : self.codes.shape[1]]
        return table[lines // self.block[0], terms // self.block[1]].astype(float)

    def centred(self):
        return self.codes - self.spread(self.zeros, 0)

    def values(self):
        return self.centred() * self.spread(self.scales, 1) * self.tensor_scale


def per_block(reduce, x, block):
    starts = [np.arange(0, length, side) for length, side in zip(x.shape, block, strict=True)]
    return reduce.reduceat(reduce.reduceat(x, starts[0], 0), starts[1], 1)


def quantise(x, name, block=(None, None), rule="largest", scale_type="f32"):
    block = tuple(side or length for side, length in zip(block, x.shape, strict=True))
    peaks = np.maximum(per_block(np.maximum, abs(x), block), 1e-4)
    scales, zeros, tensor_scale = peaks / largest(name), None, 1.0
    if rule == "power":
        scales = 2 ** np.ceil(np.log2(scales))
    elif rule == "nvfp4":
        tensor_scale = float(F32(peaks.max() / (448 * 6)))
        scales = np.maximum(rounded(scales / tensor_scale, "e4m3"), 2.0**-9)
    elif rule == "range":
        least = np.minimum(per_block(np.minimum, x, block), 0)
        scales = np.maximum(np.maximum(per_block(np.maximum, x, block), 0) - least, 1e-4) / largest(name)
        zeros = np.rint(-least / scales)
    empty = Operand(name, x, rounded(scales, scale_type), zeros, block, tensor_scale)
    quotients = x / (empty.spread(empty.scales, 1) * tensor_scale)
    return replace(empty, codes=rounded(quotients + empty.spread(zeros, 0), name))


def plain(x, name):
    return Operand(name, rounded(x, name))


RECIPES = {
    "fp8-tensor": lambda a, b: (quantise(a, "e4m3"), quantise(b, "e4m3")),
    "fp8-row": lambda a, b: (quantise(a, "e4m3", (1, None)), quantise(b, "e4m3", (1, None))),
    "fp8-mixed": lambda a, b: (quantise(a, "e5m2"), quantise(b, "e4m3", (1, None))),
    "fp8-block": lambda a, b: (quantise(a, "e4m3", (1, 128)), quantise(b, "e4m3", (128, 128))),
    "mxfp8": lambda a, b: (quantise(a, "e4m3", (1, 32), "power"), quantise(b, "e4m3", (1, 32), "power")),
    "mxfp4": lambda a, b: (quantise(a, "e2m1", (1, 32), "power"), quantise(b, "e2m1", (1, 32), "power")),
    "nvfp4": lambda a, b: (quantise(a, "e2m1", (1, 16), "nvfp4"), quantise(b, "e2m1", (1, 16), "nvfp4")),
    "w8a8": lambda a, b: (quantise(a, "i8", (1, None)), quantise(b, "i8", (1, None))),
    "w8a8-zero": lambda a, b: (quantise(a, "u8", (1, None), "range"), quantise(b, "i8", (1, None))),
    "w8a8-block": lambda a, b: (quantise(a, "i8", (1, 128)), quantise(b, "i8", (128, 128))),
    "w4a16": lambda a, b: (plain(a, "f16"), quantise(b, "u4", (1, 128), "range", "f16")),
    "w4a16-bf16": lambda a, b: (plain(a, "bf16"), quantise(b, "i4", (1, 64), "largest", "bf16")),
    "w8a16": lambda a, b: (plain(a, "bf16"), quantise(b, "e4m3", (128, 128))),
}

DATA = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "unit": lambda rng, shape: rng.random(shape),
    "heavy": lambda rng, shape: rng.standard_t(3, shape) * 2.0 ** rng.integers(-3, 3, (shape[0], 1)),
    "relu": lambda rng, shape: np.maximum(rng.normal(size=shape), 0),
    "constant": lambda rng, shape: np.full(shape, rng.random() + 0.1),
}


def exponents(x, least):
    return np.where(x == 0, -900, np.maximum(np.frexp(x)[1] - 1, least))


def on_units(a, b, depth=32, kept=13, sum_bits=14, least=(-6, -6)):
    """Each step cuts its addends `kept` bits below the largest exponent, and its sum to `sum_bits`."""
    total = np.zeros((len(a), len(b)))
    of_a, of_b = exponents(a, least[0]), exponents(b, least[1])
    for k in range(0, a.shape[1], depth):
        step = slice(k, k + depth)
        top = np.maximum((of_a[:, None, step] + of_b[None, :, step]).max(2), exponents(total, -126))
        unit = 2.0 ** (np.maximum(top, -200) - kept)
        terms = np.trunc(a[:, None, step] * b[None, :, step] / unit[..., None]).sum(2)
        total = (np.trunc(total / unit) + terms) * unit
        last = 2.0 ** (np.maximum(exponents(total, -126), -200) + 1 - sum_bits)
        total = np.trunc(total / last) * last
    return total


def on_16_bit_units(a, b):
    return on_units(a, b, 16, 25, 24, (-14, -14))


def fp8_sums(a, b, promotion=128, depth=32):
    least = [-14 if x.type == "e5m2" else -7 if x.type == "e4m3fnuz" else -6 for x in (a, b)]

    def add_up(x, y):
        length = promotion or x.shape[1]
        total = np.zeros((len(x), len(y)), F32)
        for k in range(0, x.shape[1], length):
            total += on_units(x[:, k : k + length], y[:, k : k + length], depth, least=least).astype(F32)
        return total

    return add_up


def scaling_sums(a, b, add_up, together=True):
    """Sums the codes over each stretch of equal scales, and adds the scaled sums in f32."""
    terms = a.codes.shape[1]
    length = min(x.block[1] if x.scales is not None else terms for x in (a, b))
    x, y = a.centred(), b.centred()
    of_a, of_b = (operand.spread(operand.scales, 1).astype(F32) for operand in (a, b))
    total = np.zeros((len(x), len(y)), F32)
    for k in range(0, terms, length):
        sums = add_up(x[:, k : k + length], y[:, k : k + length]).astype(F32)
        sa, sb = of_a[:, k, None], of_b[None, :, k]
        part, scale = (sums, sa * sb) if together else (sums * sa, sb)
        total = (part.astype(float) * scale + total).astype(F32)
    return total * (F32(a.tensor_scale) * F32(b.tensor_scale))


def exactly(x, y):
    return x @ y.T


def shuffling(add_up):
    """The same sums in an order of k that no model has."""

    def in_another_order(x, y):
        order = np.random.default_rng(x.shape[1]).permutation(x.shape[1])
        return add_up(x[:, order], y[:, order])

    return in_another_order


def dequantising(a, b):
    return on_16_bit_units(a.codes, rounded(b.values(), a.type))


def dequantising_in_steps(a, b):
    scales = rounded(b.spread(b.scales, 1), a.type)
    weights = rounded(b.codes * scales, a.type) - rounded(b.spread(b.zeros, 0) * scales, a.type)
    return a.codes.astype(F32) @ rounded(weights, a.type).astype(F32).T


def correcting_for_zeros_in_f32(a, b):
    raw, ones = replace(b, zeros=None), replace(b, codes=b.spread(b.zeros, 0), zeros=None)
    return scaling_sums(a, raw, on_16_bit_units) - scaling_sums(a, ones, on_16_bit_units)


def in_one_chain(x, y):
    total = np.zeros((len(x), len(y)), F32)
    for k in range(x.shape[1]):
        total += (x[:, k, None] * y[:, k]).astype(F32)
    return total


def offsetting_codes(add_up, at_the_end=False):
    """Multiplies by code + 1024, or + 128 in bf16, and takes that off each block's sum, or off the total."""

    def kernel(a, b):
        offset = (1024 if a.type == "f16" else 128) - INTEGERS[b.type][0]
        raw = replace(b, codes=b.codes + offset, zeros=None)
        zeros = replace(raw, codes=b.spread(b.zeros, 0) + offset)
        if at_the_end:
            return scaling_sums(a, raw, add_up) - scaling_sums(a, zeros, add_up)
        total = np.zeros((len(a.codes), len(b.codes)), F32)
        for block, k in enumerate(range(0, a.codes.shape[1], b.block[1])):
            x, y = (each.codes[:, k : k + b.block[1]] for each in (a, raw))
            of_offset = x.sum(1, keepdims=True).astype(F32) * zeros.codes[:, k].astype(F32)
            total += (add_up(x, y).astype(F32) - of_offset) * b.scales[:, block].astype(F32)
        return total

    return kernel


def splitting_k(length, in_order=False):
    """Scales the exact sum of each slice, and adds the slices in f32 as atomics would."""

    def kernel(a, b):
        x, y = a.centred(), b.centred()
        of_a, of_b = (operand.spread(operand.scales, 1).astype(F32) for operand in (a, b))
        step = min(length, a.block[1], b.block[1])
        slices = np.array(
            [
                exactly(x[:, k : k + step], y[:, k : k + step]).astype(F32) * of_a[:, k, None] * of_b[:, k]
                for k in range(0, x.shape[1], step)
            ]
        )
        return (slices if in_order else np.random.default_rng(length).permuted(slices, axis=0)).cumsum(0)[-1]

    return kernel


def correct_kernels(a, b):
    """By name, the usual one first."""
    if a.type in INTEGERS:
        return {
            "integers": lambda a, b: scaling_sums(a, b, exactly),
            "integers, scaled twice": lambda a, b: scaling_sums(a, b, exactly, together=False),
        }
    kernels = {
        "16-bit units": lambda a, b: scaling_sums(a, b, on_16_bit_units),
        "f32 BLAS": lambda a, b: a.values().astype(F32) @ b.values().astype(F32).T,
    }
    if a.scales is None:
        return {
            "dequantising": dequantising,
            "dequantising in steps": dequantising_in_steps,
            "zero points last": correcting_for_zeros_in_f32,
            **kernels,
        }
    return {
        "Hopper": lambda a, b: scaling_sums(a, b, fp8_sums(a, b)),
        "Hopper, every 32": lambda a, b: scaling_sums(a, b, fp8_sums(a, b, 32), together=False),
        "Ada": lambda a, b: scaling_sums(a, b, fp8_sums(a, b, 64, 16)),
        "shuffled": lambda a, b: scaling_sums(a, b, shuffling(fp8_sums(a, b))),
        **kernels,
    }


def usual_kernel(a, b):
    return next(iter(correct_kernels(a, b).values()))(a, b)


def fast_kernel(a, b):
    return scaling_sums(a, b, fp8_sums(a, b, None))


def fast_in_parts(parts, run):
    """Split-K that deals runs of terms in turn, and adds the scaled parts."""

    def kernel(a, b):
        turns = np.arange(a.codes.shape[1]) // run % parts
        return sum(
            fast_kernel(*(replace(x, codes=x.codes[:, turns == i]) for x in (a, b))) for i in range(parts)
        )

    return kernel


def as_arguments(a, b, d, out_type):
    """The arrays of a case, and the options that describe them."""
    arrays, words = {"D": rounded(d, out_type).astype(F32 if out_type != "i32" else np.int32)}, []
    for name, x in (("A", a), ("B", b)):
        flag, turn = f"--{name.lower()}", np.transpose if name == "B" else np.asarray
        arrays[name] = turn(x.codes).astype(F32)
        words += [f"{flag}-type", x.type]
        if x.scales is not None:
            arrays[f"{name}_scale"] = turn(x.scales).astype(F32)
            words += [f"{flag}-block", "{}x{}".format(*x.block[:: -1 if name == "B" else 1])]
        if x.zeros is not None:
            arrays[f"{name}_zero"] = turn(x.zeros).astype(F32)
        if x.tensor_scale != 1:
            words += [f"{flag}-tensor-scale", x.tensor_scale.hex()]
    return arrays, [*words, "--out-type", out_type]
