"""Calls of quantised GPU kernels. A seed decides a whole call, and its operands can be made anywhere."""

import base64
import random
import zlib
from dataclasses import dataclass, field, replace

import ml_dtypes
import numpy as np
from quantised_faults import FAULTS
from quantised_kernels import DATA, FLOATS, RECIPES, Operand, rounded

STORAGE = {**FLOATS, "e8m0": ml_dtypes.float8_e8m0fnu, "i32": np.int32}
SCALE_TYPES = {"mxfp8": "e8m0", "mxfp4": "e8m0", "nvfp4": "e4m3", "w4a16": "f16"}

# A kernel, its recipe, and the values that its settings are drawn from.
FAST = {"fast": [False, True]}
PROMOTED = {"promotion": [None, 32, 64, 128]}
KERNELS = [
    ("_scaled_mm", "fp8-tensor", FAST),
    ("_scaled_mm", "fp8-row", FAST),
    ("_scaled_mm", "fp8-block", {}),  # it refuses fast accumulation
    ("_int_mm", "int8", {}),
    ("_int_mm", "w8a8", {}),
    ("triton", "fp8-tensor", PROMOTED),
    ("triton", "fp8-row", PROMOTED),
    ("triton", "fp8-mixed", PROMOTED),
    ("triton", "fp8-block", {}),
    ("triton", "w8a8", {}),
    ("triton", "w8a8-block", {}),
    ("triton", "w4a16", {"scales_sums": [False, True]}),
    ("triton", "mxfp8", {}),
    ("triton", "mxfp4", {}),
    ("triton", "nvfp4", {}),
]
WEIGHTS = [3 if kernel == "_scaled_mm" else 1 for kernel, _, _ in KERNELS]
TILES = [(16, 64, 128), (64, 64, 128), (128, 128, 128)]
LENGTHS = [512, 512, 1024, 1536, 2048, 3072, 4096, 4096, 7168, 8192, 14336, 16384]


def with_outlier_channels(rng, shape):
    return rng.normal(size=shape) * np.where(rng.random(shape[1]) < 0.01, 30, 1)


def with_unlike_blocks(rng, shape):
    sizes = np.repeat(2 ** rng.uniform(-2, 2, -(-shape[1] // 128)), 128)[: shape[1]]
    return rng.normal(size=shape) * sizes * rng.uniform(0.01, 0.04, (shape[0], 1))


KINDS_OF_DATA = {**DATA, "outliers": with_outlier_channels, "unlike blocks": with_unlike_blocks}


@dataclass(frozen=True)
class Call:
    """An M×N×K product whose lines repeat after `rows` and `cols`, so that this corner is all there is."""

    seed: int
    kernel: str
    recipe: str
    data: str
    out_type: str
    m: int
    n: int
    k: int
    rows: int
    cols: int
    settings: dict = field(default_factory=dict)
    has_bias: bool = False
    fault: str = ""
    in_one_tile: bool = False

    @property
    def is_fast(self):
        return self.settings.get("fast", False) or self.settings.get("promotion", 128) is None

    @property
    def label(self):
        return f"{self.kernel}, {self.recipe}" + ", fast" * self.is_fast


def operands_of(call, rows=None, cols=None, k=None):
    rng, k = np.random.default_rng(call.seed), k or call.k
    x, y = (KINDS_OF_DATA[call.data](rng, (lines, k)) for lines in (rows or call.rows, cols or call.cols))
    if call.recipe == "int8":
        return tuple(Operand("i8", operand.codes) for operand in RECIPES["w8a8"](x, y))
    return RECIPES[call.recipe](x, y)


def bias_of(call):
    return rounded(np.random.default_rng(call.seed + 1).normal(size=call.cols), call.out_type)


def digest_of(a, b):
    """Shows that another machine or NumPy has made the same operands."""
    return zlib.crc32(b"".join((x.values() + 0.0).tobytes() for x in (a, b)))


def planted(call, a, b):
    """The operands that the faulty kernel uses, or None if its types cannot hold them."""
    with np.errstate(all="ignore"):
        used = FAULTS[call.fault][0](a, b)
        scale_type = STORAGE[SCALE_TYPES.get(call.recipe, "f32")]
        used = [
            x if x.scales is None else replace(x, scales=x.scales.astype(scale_type).astype(float))
            for x in used
        ]
        fits = all(
            np.array_equal(rounded(table, x.type), table) and np.isfinite(x.values()).all()
            for x in used
            for table in (x.codes, x.spread(x.zeros, 0))
        )
    return used if fits and (used[1].zeros is None) == (b.zeros is None) else None


def draw_fault(draws, call):
    a, b = operands_of(call, 4, k=512)
    names = [name for name, fault in FAULTS.items() if b.scales is not None and fault[3](a, b)]
    names = [name for name in names if planted(replace(call, fault=name), a, b)]
    name = draws.choice(names or ["last_terms_dropped", "stale_tile_of_codes"])
    return replace(call, fault=name, in_one_tile=draws.random() < 0.2)


def draw_call(seed, is_faulty, is_small=False):
    draws = random.Random(seed)
    kernel, recipe, choices = draws.choices(KERNELS, WEIGHTS)[0]
    settings = {name: draws.choice(values) for name, values in choices.items()}
    narrow = "f16" if recipe == "w4a16" else "bf16"
    out_type = "i32" if recipe == "int8" else draws.choice(["f32", narrow])
    if kernel == "triton":
        splits = draws.choice([1, 1, 2, 4]) if out_type == "f32" else 1
        settings |= dict(zip(("height", "width", "depth"), draws.choice(TILES), strict=True), splits=splits)
    k = draws.choice(LENGTHS)
    # PyTorch's 128×128 scales need whole groups of four blocks.
    if draws.random() < 0.3 and (kernel, recipe) != ("_scaled_mm", "fp8-block"):
        k = 32 * round(16 * 32 ** draws.random())
    rows = draws.choice([32, 48] if is_faulty or kernel == "_int_mm" else [1, 7, 16, 32, 64])
    rows += -rows % 4 * ((kernel, recipe) == ("_scaled_mm", "fp8-block"))
    cols = 256 if is_faulty else draws.choice([128, 256])
    m, n = draws.choice([(rows, cols), (rows, 4096), (512, 1024), (2048, 2048), (4096, 4096)])
    rows, cols = (min(rows, 8), 16) if is_small else (rows, cols)
    data = draws.choice([name for name in KINDS_OF_DATA if not is_faulty or name != "constant"] + ["normal"])
    has_bias = kernel == "_scaled_mm" and recipe != "fp8-block" and out_type != "f32" and draws.random() < 0.3
    call = Call(seed, kernel, recipe, data, out_type, m, n, k, rows, cols, settings, has_bias)
    return draw_fault(draws, call) if is_faulty else call


def faulty_part(call):
    return np.s_[16:32, 128:256] if call.in_one_tile else np.s_[:, :]


def encode(d, out_type):
    return base64.b64encode(d.astype(STORAGE[out_type]).tobytes()).decode()


def decode(bits, call):
    stored = np.frombuffer(base64.b64decode(bits), STORAGE[call.out_type])
    return stored.reshape(call.rows, call.cols)
