"""A matmul in Triton, with a switch that breaks its K mask."""

import torch
import triton
import triton.language as tl

SIZES = ["m", "n", "k", "a_row", "a_col", "b_row", "b_col"]


# Without specialisation, one compilation serves every shape.
@triton.jit(do_not_specialize=SIZES)
def kernel(a, b, d, m, n, k, a_row, a_col, b_row, b_col, broken: tl.constexpr):
    rows = (tl.program_id(0) // tl.cdiv(n, 64)).to(tl.int64) * 64 + tl.arange(0, 64)[:, None]
    cols = (tl.program_id(0) % tl.cdiv(n, 64)).to(tl.int64) * 64 + tl.arange(0, 64)[None, :]
    end = k
    if broken:
        end = k // 32 * 32
    total = tl.zeros((64, 64), tl.float32)
    for start in range(0, k, 32):
        terms = start + tl.arange(0, 32)
        left = tl.load(a + rows * a_row + terms[None, :] * a_col, (rows < m) & (terms[None, :] < end), 0.0)
        right = tl.load(b + terms[:, None] * b_row + cols * b_col, (terms[:, None] < end) & (cols < n), 0.0)
        total = tl.dot(left, right, total)
    tl.store(d + rows * n + cols, total.to(d.dtype.element_ty), (rows < m) & (cols < n))


def matmul(a, b, broken=False):
    (m, k), n = a.shape, b.shape[1]
    assert m and n and k, "no empty operands"
    d = torch.empty((m, n), dtype=a.dtype, device=a.device)
    kernel[(triton.cdiv(m, 64) * triton.cdiv(n, 64),)](a, b, d, m, n, k, *a.stride(), *b.stride(), broken)
    return d
