"""Results that a wrong cause would fit as well as the right one."""

import numpy as np
import pytest
from command_line import causes
from known_results import BF16, exact, expect, gaussian, plain_loop, to_bf16, to_f16, to_tf32

TORCH = (*BF16, "--preset", "torch")


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.mark.parametrize("options", [(), ("--math", "tf32")])
@pytest.mark.parametrize("k", [1024, 4096])
def test_terms_lost_from_constants_are_no_mix_of_quantisers(check, k, options):
    """Two fraction bits make 0.1875 of 0.2, which is fifteen sixteenths of it."""
    a, b = np.full((64, k), 0.5, np.float32), np.full((k, 64), 0.2, np.float32)
    d = exact(a[:, k // 16 :], to_tf32(b[k // 16 :])).astype(np.float32)
    assert check(*options, A=a, B=b, D=d)["verdict"] == "bug"


@pytest.mark.parametrize("nearest", [False, True])
@pytest.mark.parametrize("width", [2, 3, 5])
def test_tf32x3_on_a_stencil_passes_where_tf32_is_allowed(check, rng, nearest, width):
    a = rng.random((100, 32), np.float32)
    b = sum(np.eye(32, 96, at) * rng.uniform(0.1, 0.4) for at in range(width)).astype(np.float32)
    high_a, high_b = to_tf32(a, nearest), to_tf32(b, nearest)
    low_a, low_b = to_tf32(a - high_a, nearest), to_tf32(b - high_b, nearest)
    d = exact(low_a, high_b) + exact(high_a, low_b) + exact(high_a, high_b)
    expect(check("--preset", "triton", A=a, B=b, D=d.astype(np.float32)), "ok")


@pytest.mark.parametrize("constant", [0.37325671, 0.7, 1.1])
def test_a_constant_that_is_rounded_to_tf32_is_no_factor(check, rng, constant):
    """The sums lose a little, as on tensor cores with an unknown split of K."""
    a, b = rng.random((9, 4754), np.float32), np.full((4754, 57), constant, np.float32)
    d = exact(to_tf32(a), to_tf32(b)) * (1 - 2e-6)
    expect(check(A=a, B=b, D=d.astype(np.float32)), "reduced-precision", "tf32")


@pytest.mark.parametrize("shape", [(9, 16, 32), (16, 16, 64), (9, 32, 64)])
@pytest.mark.parametrize("lines", [[1, 8], [7, 8]])
def test_two_swapped_rows_are_no_stride(check, rng, shape, lines):
    a, b = gaussian(rng, *shape)
    d = plain_loop(a, b)
    d[lines] = d[lines[::-1]]
    assert set(causes(check(A=a, B=b, D=d))) == {"misplaced"}


@pytest.mark.parametrize("shape", [(1, 96), (128, 1)])
def test_a_large_bias_is_no_sum_of_a_neighbour(check, rng, shape):
    a, b = (to_bf16(x) for x in gaussian(rng, 128, 96, 200))
    d = to_bf16(exact(a, b) + 1500 * rng.normal(size=shape))
    assert "stale-state" not in causes(check(*TORCH, A=a, B=b, D=d))


@pytest.mark.parametrize("shape", [(1, 64), (64, 1)])
def test_a_small_bias_on_a_residual_is_no_narrow_sum(check, rng, shape):
    a, b = (to_f16(x) for x in gaussian(rng, 64, 64, 200))
    c = to_f16(-exact(a, b))
    d = to_f16(exact(a, b) + c + to_f16(0.015 * rng.normal(size=shape)))
    assert check("--beta", "1", A=a, B=b, C=c, D=d)["verdict"] == "bug"


def test_doubles_that_were_summed_in_f32_may_have_been_cast_to_it(check, rng):
    a, b = gaussian(rng, 24, 24, 300, np.float64)
    result = check(A=a, B=b, D=plain_loop(a, b).astype(np.float64))
    expect(result, "reduced-precision", "narrow-accumulator")
    assert "cast to f32" in result["findings"][0]["remedy"]


def test_a_relu_of_subnormal_results_is_no_flushing(check, rng):
    a, b = (x * np.float32(2**-67) for x in gaussian(rng, 22, 27, 55))
    d = np.maximum(exact(a, b), 0).astype(np.float32)
    expect(check("--preset", "jax", A=a, B=b, D=d), "bug", "wrong-epilogue")


def test_tf32x3_excuses_no_lone_error_in_a_long_sum(check, rng):
    a, b = gaussian(rng, 24, 24, 2000)
    d = exact(a, b)
    row, col = np.unravel_index(np.argmin(abs(d)), d.shape)
    d[row, col] += 0.8 * 2**-19 * exact(abs(a), abs(b))[row, col]
    assert check("--preset", "triton", A=a, B=b, D=d.astype(np.float32))["verdict"] == "bug"


@pytest.mark.parametrize("part", [np.s_[5:6], np.s_[16:32, 16:32]])
def test_a_clamp_in_a_part_has_written_its_limit(check, rng, part):
    a, b = gaussian(rng, 48, 64, 100)
    d = exact(a, b)
    d[part] = np.minimum(d[part], 4)
    expect(check(A=a, B=b, D=d.astype(np.float32)), "bug", "unexplained")


def test_but_scattered_ones_below_all_results_were_not_written(check, rng):
    a, b = rng.random((48, 100), np.float32), rng.random((100, 64), np.float32)
    d = exact(a, b).astype(np.float32)
    d[::2, ::2] = 1
    expect(check(A=a, B=b, D=d), "bug", "unwritten")


def test_autocast_has_written_the_value_that_nearly_equal_sums_share(check, rng):
    a, b = (rng.normal(0.3, 0.0001, size).astype(np.float32) for size in [(32, 32), (32, 64)])
    d = to_bf16(exact(to_bf16(a), to_bf16(b)))
    d[-1] += rng.normal(size=64)
    result = check(A=a, B=b, D=d)
    assert result["verdict"] == "bug" and "unwritten" not in causes(result)


def test_an_allowed_cut_is_no_factor_beside_a_fault(check, rng):
    a, b = rng.random((32, 256), np.float32), rng.random((256, 64), np.float32)
    a, b = ((x.view(np.uint32) | np.uint32(0x1FFF)).view(np.float32) for x in (a, b))
    d = exact(to_tf32(a, False), to_tf32(b, False)) - exact(a[:, 56:64], b[56:64])
    result = check("--preset", "triton", A=a, B=b, D=d.astype(np.float32))
    assert result["verdict"] == "bug" and "wrong-scale" not in causes(result)
