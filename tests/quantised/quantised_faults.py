"""Faults of quantised kernels. Each turns the operands into those that the kernel really used."""

from dataclasses import replace

import numpy as np
from quantised_kernels import FLOATS

FAULTS = {}


def fault(cause, sentence, applies):
    def register(plant):
        FAULTS[plant.__name__] = (plant, cause, sentence, applies)
        return plant

    return register


def has_blocks_of_k(a, b):
    return b.scales.shape[1] > 2


def has_line_scales(a, b):
    return b.scales.shape[0] > 8


def has_a_grid(a, b):
    return min(b.scales.shape) > 1


def has_zeros(a, b):
    return a.zeros is not None or b.zeros is not None


def with_zeros(a, b, change):
    return [x if x.zeros is None else replace(x, zeros=change(x.zeros)) for x in (a, b)]


def with_tables(x, change):
    return replace(x, scales=change(x.scales), zeros=None if x.zeros is None else change(x.zeros))


def swizzled(table):
    """As the tensor cores want it: tiles of 128 × 4, each as 32 rows of four groups of four."""
    padded = np.pad(table, [(0, -len(table) % 128), (0, -table.shape[1] % 4)])
    tiles = padded.reshape(len(padded) // 128, 4, 32, -1, 4)
    return tiles.transpose(0, 3, 2, 1, 4).ravel()


@fault("scales-misread", "B's scales were read 1 block of K late", has_blocks_of_k)
def scales_late(a, b):
    return a, replace(b, scales=np.hstack([b.scales[:, :1], b.scales[:, :-1]]))


@fault("scales-misread", "were read 1 block of K early", has_blocks_of_k)
def tables_early(a, b):
    return a, with_tables(b, lambda table: np.roll(table, -1, 1))


@fault("scales-misread", "from the first block of K for every block", has_blocks_of_k)
def pointer_never_advanced(a, b):
    return a, with_tables(b, lambda table: np.broadcast_to(table[:, :1], table.shape))


@fault("scales-misread", "as if each served", has_blocks_of_k)
def blocks_twice_as_long(a, b):
    return a, with_tables(b, lambda table: table[:, np.arange(table.shape[1]) // 2])


@fault("scales-misread", "from column i mod 8", has_line_scales)
def tile_offset_forgotten(a, b):
    return a, replace(b, scales=b.scales[np.arange(len(b.scales)) % 8])


@fault("scales-misread", "from the first column for every column", has_line_scales)
def one_column_serves_all(a, b):
    return a, replace(b, scales=np.broadcast_to(b.scales[:1], b.scales.shape))


@fault("scales-misread", "read transposed", has_a_grid)
def scales_transposed(a, b):
    return a, replace(b, scales=b.scales.T.reshape(b.scales.shape))


@fault("scales-misread", "swizzled", lambda a, b: has_a_grid(a, b) and b.block[1] <= 32)
def swizzle_not_undone(a, b):
    return a, replace(b, scales=swizzled(b.scales)[: b.scales.size].reshape(b.scales.shape))


@fault("scales-misread", "left out", lambda a, b: a.scales is not None)
def scales_of_a_left_out(a, b):
    return replace(a, scales=np.ones_like(a.scales)), b


@fault("scales-misread", "inverted", lambda a, b: a.scales is not None)
def scales_inverted(a, b):
    return a, replace(b, scales=1 / b.scales)


@fault("scales-misread", "B's tensor scale was left out", lambda a, b: b.tensor_scale != 1)
def tensor_scale_left_out(a, b):
    return a, replace(b, tensor_scale=1.0)


@fault("scales-misread", "For the last block of K alone", has_blocks_of_k)
def last_scale_is_stale(a, b):
    return a, replace(b, scales=np.hstack([b.scales[:, :-1], b.scales[:, -2:-1]]))


@fault("scales-misread", "as Marlin arranges them", lambda a, b: a.scales is None and has_line_scales(a, b))
def scales_as_marlin_wants_them(a, b):
    order, whole = np.arange(len(b.scales)), len(b.scales) // 64 * 64
    order[:whole] = order[:whole].reshape(-1, 8, 8).transpose(0, 2, 1).ravel()
    return a, replace(b, scales=b.scales[order])


@fault("scales-misread", "raised to powers of two", lambda a, b: b.block == (128, 128))
def scales_raised(a, b):
    return a, replace(b, scales=2 ** np.ceil(np.log2(b.scales)))


@fault("stale-state", "not cleared from one block", lambda a, b: a.scales is None and has_blocks_of_k(a, b))
def blocks_not_cleared(a, b):
    return a, replace(b, scales=np.cumsum(b.scales[:, ::-1], 1)[:, ::-1])


@fault("wrong-zero-point", "after the scales", lambda a, b: b.zeros is not None)
def zeros_not_scaled(a, b):
    return a, replace(b, zeros=b.zeros / b.scales)


@fault("wrong-zero-point", "in 8 unsigned bits", lambda a, b: b.zeros is not None)
def difference_wraps(a, b):
    return a, replace(b, codes=b.centred() % 256, zeros=None)


@fault("wrong-zero-point", "zero points were left out", has_zeros)
def zeros_left_out(a, b):
    return with_zeros(a, b, np.zeros_like)


@fault("wrong-zero-point", "too small by 1", has_zeros)
def zeros_as_gptq_stores_them(a, b):
    return with_zeros(a, b, lambda zeros: zeros - 1)


@fault("wrong-zero-point", "zero points were read 1", has_zeros)
def zeros_of_the_next_line(a, b):
    return with_zeros(a, b, lambda zeros: np.roll(zeros, -1, 0))


@fault("wrong-encoding", "nibbles of each byte swapped", lambda a, b: b.type in ("u4", "i4", "e2m1"))
def nibbles_swapped(a, b):
    return a, replace(b, codes=b.codes[:, np.arange(b.codes.shape[1]) ^ 1])


@fault("wrong-encoding", "AWQ's order had not been undone, along N", lambda a, b: b.type == "u4")
def awq_order_left(a, b):
    order = np.arange(len(b.codes)).reshape(-1, 8)[:, [0, 2, 4, 6, 1, 3, 5, 7]].ravel()
    return a, replace(b, codes=b.codes[order])


@fault("wrong-encoding", "codes and zero points were unpacked", lambda a, b: b.type == "u4")
def awq_order_left_in_zeros_too(a, b):
    return a, replace(awq_order_left(a, b)[1], zeros=awq_order_left(a, replace(b, codes=b.zeros))[1].codes)


@fault("wrong-encoding", "±0.5 were read as zero", lambda a, b: b.type == "e2m1")
def subnormal_codes_lost(a, b):
    return a, replace(b, codes=np.where(abs(b.codes) == 0.5, 0, b.codes))


@fault("wrong-encoding", "codes were read as u", lambda a, b: b.type in ("i8", "i4"))
def signed_read_as_unsigned(a, b):
    return a, replace(b, codes=b.codes % (256 if b.type == "i8" else 16))


@fault("wrong-encoding", "read as e4m3fnuz", lambda a, b: a.type == b.type == "e4m3")
def fn_read_as_fnuz(a, b):
    def as_fnuz(x):
        return x.codes.astype(FLOATS["e4m3"]).view(FLOATS["e4m3fnuz"]).astype(float)

    return replace(a, codes=as_fnuz(a)), replace(b, codes=as_fnuz(b))


@fault("k-terms-dropped", "The last 32 of", lambda a, b: True)
def last_terms_dropped(a, b):
    terms = np.arange(a.codes.shape[1])
    return replace(a, codes=np.where(terms < len(terms) - 32, a.codes, a.spread(a.zeros, 0))), b


@fault("operand-misread", "A was read at k", lambda a, b: a.zeros is None)
def stale_tile_of_codes(a, b):
    codes = a.codes.copy()
    codes[:, 256:384] = codes[:, 128:256]
    return replace(a, codes=codes), b
