"""Quantised results with a known answer, through `gemmcheck check`."""

import json
import os
import zlib
from dataclasses import replace

import numpy as np
import pytest
from command_line import causes, run
from quantised_faults import FAULTS
from quantised_kernels import (
    DATA,
    RECIPES,
    Operand,
    as_arguments,
    correct_kernels,
    dequantising,
    fast_in_parts,
    fast_kernel,
    fp8_sums,
    in_one_chain,
    offsetting_codes,
    on_16_bit_units,
    plain,
    quantise,
    rounded,
    scaling_sums,
    splitting_k,
    usual_kernel,
)


@pytest.fixture
def rng(request):
    return np.random.default_rng(
        zlib.crc32(f"{request.node.name} {os.environ.get('GEMMCHECK_TEST_SEED')}".encode())
    )


def check_arrays(arrays, *words):
    np.savez("case.npz", **arrays)
    done = run("check", "case.npz", *words, "--device", "cpu", "--json")
    return json.loads(done.stdout or pytest.fail(done.stderr))


def check(a, b, d, out_type="f32", *words, **more):
    arrays, options = as_arguments(a, b, d, out_type)
    return check_arrays({**arrays, **more}, *options, *words)


def expect(results, verdict, *named, saying=""):
    assert (results["verdict"], sorted(causes(results))) == (verdict, sorted(named)), results["explanation"]
    assert saying in results["explanation"]


def operands(rng, recipe, data="normal", m=12, n=24, k=512):
    return RECIPES[recipe](DATA[data](rng, (m, k)), DATA[data](rng, (n, k)))


@pytest.mark.costly(cases=12)
@pytest.mark.parametrize("data", DATA)
@pytest.mark.parametrize("recipe", RECIPES)
def test_correct_kernels_are_ok(rng, recipe, data):
    a, b = operands(rng, recipe, data, k=rng.choice([32, 200, 1024]))
    for name, kernel in correct_kernels(a, b).items():
        results = check(a, b, kernel(a, b), rng.choice(["f32", "bf16"]))
        assert results["verdict"] == "ok", f"{name}: {results['explanation']}"


def planted_faults():
    probes = {recipe: operands(np.random.default_rng(0), recipe, n=136) for recipe in RECIPES}
    return [(fault, recipe) for fault in FAULTS for recipe in RECIPES if FAULTS[fault][3](*probes[recipe])]


@pytest.mark.costly(cases=24)
@pytest.mark.parametrize(("fault", "recipe"), planted_faults())
def test_faults_are_named_with_their_pattern(rng, fault, recipe):
    plant, cause, sentence, _ = FAULTS[fault]
    # Blocks of unlike sizes, so that every scale tells.
    sizes = np.repeat(2.0 ** rng.permutation(4), 128) * rng.uniform(1, 2, (136, 1))
    a, b = RECIPES[recipe](rng.normal(size=(8, 512)), rng.normal(size=(136, 512)) * sizes)
    with np.errstate(all="ignore"):
        d = usual_kernel(*plant(a, b))
    if np.isfinite(d).mean() > 0.5:
        expect(check(a, b, d, rng.choice(["f32", "bf16"])), "bug", cause, saying=sentence)
    else:
        assert check(a, b, d)["verdict"] == "bug"


def in_two_halves(x, y):
    k = np.arange(x.shape[1]).reshape(-1, 8, 2, 2).transpose(0, 2, 1, 3).ravel()
    return on_16_bit_units(x[:, k], y[:, k])


@pytest.mark.parametrize(
    ("recipe", "promotion", "depth", "together", "match"),
    [
        ("fp8-tensor", 128, 32, True, "Hopper fp8 tensor cores, promoted to f32 every 128 terms, times both"),
        ("fp8-block", 128, 32, True, "Hopper fp8 tensor cores, promoted to f32 every 128 terms, times both"),
        ("fp8-row", 32, 32, False, "every 32 terms, times A's scale and then B's"),
        ("fp8-mixed", 64, 16, True, "Ada fp8 tensor cores, promoted to f32 every 64 terms"),
        ("fp8-row", None, 32, False, "Hopper fp8 tensor cores, with fast accumulation"),
    ],
)
def test_fp8_kernels_are_replayed_bit_for_bit(rng, recipe, promotion, depth, together, match):
    a, b = operands(rng, recipe)
    d = scaling_sums(a, b, fp8_sums(a, b, promotion, depth), together)
    results = check(a, b, d, "f32", *([] if promotion else ["--fast-accumulate"]))
    expect(results, "ok")
    assert match in results["match"]


def test_fp8_that_is_lowered_to_f16_is_replayed(rng):
    a, b = operands(rng, "fp8-row", k=2048)
    assert "in two interleaved halves" in check(a, b, scaling_sums(a, b, in_two_halves))["match"]


@pytest.mark.parametrize("data", ["normal", "unit"])
@pytest.mark.parametrize("out_type", ["f32", "bf16"])
def test_fast_accumulation_is_named_unless_it_is_allowed(rng, data, out_type):
    a, b = operands(rng, "fp8-row", data, k=4096)
    d = fast_kernel(a, b)
    expect(check(a, b, d, out_type), "reduced-precision", "narrow-accumulator", saying="--fast-accumulate")
    expect(check(a, b, d, out_type, "--fast-accumulate"), "ok")


@pytest.mark.parametrize(("kernel", "data"), [(fast_kernel, "normal"), (usual_kernel, "unit")])
def test_allowing_fast_accumulation_hides_no_lost_terms(rng, kernel, data):
    a, b = operands(rng, "fp8-tensor", data, k=8192)
    d = kernel(*FAULTS["last_terms_dropped"][0](a, b))
    expect(check(a, b, d, "f32", "--fast-accumulate"), "bug", "k-terms-dropped")


@pytest.mark.costly(cases=1)
@pytest.mark.parametrize(("parts", "run"), [(2, 64), (3, 128), (2, 4096)])
def test_fast_accumulation_with_split_k(rng, parts, run):
    a, b = operands(rng, "fp8-row", m=48, n=96, k=8192)
    d = fast_in_parts(parts, run)(a, b)
    expect(check(a, b, d, "f32", "--fast-accumulate"), "ok")
    expect(check(a, b, d), "reduced-precision", "narrow-accumulator", saying="--fast-accumulate")


@pytest.mark.costly(cases=0)
@pytest.mark.parametrize("part", [np.s_[:, :], np.s_[:, 5]], ids=["all", "a column"])
def test_fast_accumulation_never_adds_to_a_positive_sum(rng, part):
    a, b = operands(rng, "fp8-row", "unit", m=8, n=32, k=4096)
    d = fast_in_parts(8, 512)(a, b)
    expect(check(a, b, d, "bf16", "--fast-accumulate"), "ok")
    d[part] *= 1.05
    assert check(a, b, d, "bf16", "--fast-accumulate")["verdict"] == "bug"


def test_a_fault_larger_than_what_could_hide_does_not(rng):
    a = plain(rng.normal(size=(16, 1024)), "bf16")
    b = quantise(rng.normal(size=(64, 1024)) / 32, "u4", (1, 128), "range", "bf16")
    d = a.values() @ b.values().T
    hidden = check(a, b, d, "bf16")["could_hide"]
    verdicts = [check(a, b, d + share * hidden, "bf16")["verdict"] for share in (0.1, 1.2)]
    assert verdicts[0] == "ok" and verdicts[1] != "ok"


def test_a_factor_behind_silu_is_no_narrow_activation(rng):
    a = plain(rng.normal(size=(16, 1024)), "bf16")
    b = quantise(rng.normal(size=(64, 1024)) / 32, "u4", (1, 128), "range", "bf16")
    x = 1.02 * dequantising(a, b)
    assert check(a, b, x / (1 + np.exp(-x)), "bf16", "--activation", "silu")["verdict"] == "bug"


def with_massive_channels(rng, shape):
    x = rng.normal(size=shape)
    x[:, rng.choice(shape[1], 2)] *= 1000
    return x


def test_weights_that_are_dequantised_from_the_middle_code(rng):
    """As PyTorch's _weight_int4pack_mm does."""
    a = plain(with_massive_channels(rng, (4, 256)), "bf16")
    b = quantise(rng.normal(size=(2048, 256)) + rng.normal(size=(2048, 1)), "u4", (1, 128), "range", "bf16")
    scales = b.spread(b.scales, 1)
    weights = rounded((b.codes - 8) * scales + rounded((8 - b.spread(b.zeros, 0)) * scales, "bf16"), "bf16")
    expect(check(a, b, a.codes @ weights.T, "bf16"), "ok")


def w4a8(rng, x, n=128):
    return quantise(x, "e4m3", (1, None)), quantise(
        rng.normal(size=(n, x.shape[1])), "i4", (1, 128), "largest", "f16"
    )


@pytest.mark.parametrize("make", [DATA["normal"], with_massive_channels], ids=["normal", "massive"])
@pytest.mark.parametrize("top", [1, 56])
def test_weights_in_fp8_with_a_second_scale_for_each_column(rng, make, top):
    a, b = w4a8(rng, make(rng, (8, 1024)), 512)
    of_columns = b.scales.max(1, keepdims=True) / top
    b = replace(b, scales=rounded(b.scales / of_columns, "e4m3"))
    d = a.values() @ (rounded(b.values(), "e4m3") * of_columns).T
    expect(check(a, replace(b, scales=b.scales * of_columns), d, "bf16"), "ok")


def test_dequantising_to_fp8_excuses_only_what_it_predicts(rng):
    a, b = w4a8(rng, rng.normal(size=(16, 2048)))
    d = a.values() @ b.values().T
    noise = rng.normal(size=d.shape) * d.std() / 50
    expect(check(a, b, d + noise, "bf16"), "inconclusive", saying="no known way")
    d[:8, :8] += noise[:8, :8]
    expect(check(a, b, d), "bug", "unexplained")


def test_a_channel_scale_in_f16_is_no_offset(rng):
    a = plain(rng.normal(size=(16, 1024)), "f16")
    b = quantise(rng.normal(size=(128, 1024)) / 50, "i4", (1, None), "largest", "f16")
    d = rounded(a.codes @ b.codes.T, "f16") * b.scales.T
    b = replace(b, type="u4", codes=b.codes + 8, zeros=np.full_like(b.scales, 8))
    assert causes(check(a, b, d, "f16")) in (["narrow-output"], [])


@pytest.mark.costly(cases=0)
def test_one_column_cannot_show_the_scatter_of_an_offset(rng):
    a = plain(rng.random((24, 4096)), "f16")
    b = quantise(rng.normal(size=(1, 4096)), "u4", (1, None), "range", "f16")
    d = a.values() @ b.values().T
    assert check(a, b, d + rng.normal(size=d.shape) * 2)["verdict"] == "bug"


def test_padded_tokens_carry_no_sums(rng):
    x = rng.normal(size=(16, 1024)) * (np.arange(16) < 8)[:, None]
    a, b = RECIPES["fp8-row"](x, rng.normal(size=(256, 1024)) / 50)
    bias = rounded(rng.normal(size=256) / 20, "f16")
    d = a.values() @ b.values().T + bias * b.scales.T
    results = check(a, b, d, "f16", "--beta", 1, "--fast-accumulate", C=bias.astype(np.float16))
    assert results["verdict"] == "bug" and "stale-state" not in causes(results)


def test_fast_accumulation_within_the_envelope_is_told_by_its_bits(rng):
    a, b = operands(rng, "fp8-row", k=256)
    expect(check(a, b, fast_kernel(a, b)), "reduced-precision", "narrow-accumulator", saying="bit-identical")


@pytest.mark.parametrize("recipe", ["w8a8", "fp8-row"])
def test_scaling_in_the_type_of_the_output(rng, recipe):
    a, b = operands(rng, recipe)
    d = rounded(rounded(a.codes @ b.codes.T, "bf16") * a.scales, "bf16") * b.scales.T
    expect(check(a, b, d, "bf16"), "reduced-precision", "narrow-output", saying="scaled in bf16")


def test_a_fault_is_named_beside_fast_accumulation(rng):
    a, b = operands(rng, "fp8-row", k=4096)
    d = fast_kernel(*FAULTS["tile_offset_forgotten"][0](a, b))
    expect(check(a, b, d), "bug", "scales-misread", "narrow-accumulator")


def test_codes_read_transposed_keep_their_scales(rng):
    a, b = operands(rng, "fp8-row", "heavy")
    d = usual_kernel(a, replace(b, codes=b.codes.T.reshape(b.codes.shape)))
    expect(check(a, b, d), "bug", "wrong-layout")


def test_groups_that_are_ignored(rng):
    a, b = operands(rng, "w4a16")
    groups = rng.permutation(np.arange(512, dtype=np.int32) // 128)
    right = replace(b, scales=b.scales[:, groups], zeros=b.zeros[:, groups], block=(1, 1))
    np.save("groups.npy", groups)
    expect(check(a, b, usual_kernel(a, right), "f16", "--b-groups", "groups.npy"), "ok")
    results = check(a, b, usual_kernel(a, b), "f16", "--b-groups", "groups.npy")
    expect(results, "bug", "scales-misread", saying="without the groups")


def test_a_negative_zero_read_as_fnuz_is_no_second_fault(rng):
    a, b = operands(rng, "fp8-row")
    a.codes[3, 7] = -0.0
    expect(check(a, b, usual_kernel(*FAULTS["fn_read_as_fnuz"][0](a, b))), "bug", "wrong-encoding")


def integers(rng, k):
    return Operand("u8", rng.integers(0, 256, (12, k)) * 1.0), Operand(
        "i8", rng.integers(-128, 128, (20, k)) * 1.0
    )


def test_integer_sums_have_no_envelope(rng):
    a, b = integers(rng, 16384)
    d = a.codes @ b.codes.T
    expect(check(a, b, d, "i32"), "ok", saying="exact result")
    d[5, 11] += 3
    assert check(a, b, d, "i32")["verdict"] == "bug"


def test_integer_sums_through_f32(rng):
    a, b = integers(rng, 4096)
    b = replace(b, codes=abs(b.codes + 0.5) - 0.5)
    d = (a.codes @ b.codes.T).astype(np.float32).astype(float)
    expect(check(a, b, d, "i32"), "reduced-precision", "narrow-output", saying="f32")


def test_pairs_that_saturate(rng):
    a, b = integers(rng, 256)
    pairs = (a.codes[:, None] * b.codes[None]).reshape(12, 20, -1, 2).sum(3)
    d = np.clip(pairs, -32768, 32767).sum(2)
    expect(check(a, b, d, "i32"), "reduced-precision", "narrow-accumulator", saying="pmaddubsw")


@pytest.mark.parametrize("scale", [None, 0.3])
@pytest.mark.parametrize("wraps", [True, False])
def test_sums_past_i32_may_wrap_or_saturate(rng, scale, wraps):
    a, b = (Operand("u8", rng.integers(200, 256, (lines, 50000)) * 1.0) for lines in (3, 4))
    sums = a.codes @ b.codes.T
    d = sums.astype(np.int64).astype(np.int32).astype(float) if wraps else rounded(sums, "i32")
    if scale:
        b = replace(b, scales=np.full((1, 1), np.float32(scale)), block=b.codes.shape)
        d = d.astype(np.float32) * b.scales
    expect(check(a, b, d, "f32" if scale else "i32"), "ok", saying="beyond the range of i32")


def test_zeros_in_an_integer_result_are_not_flushed_subnormals(rng):
    a, b = integers(rng, 256)
    d = a.codes @ b.codes.T
    d[8:] = 0
    expect(check(a, b, d, "i32", "--preset", "torch"), "bug", "unwritten")


@pytest.mark.parametrize(
    ("recipe", "out_type"), [("fp8-row", "e4m3"), ("fp8-tensor", "e5m2"), ("w8a8", "i8")]
)
def test_quantised_outputs(rng, recipe, out_type):
    a, b = operands(rng, recipe, m=48, n=48)
    values = usual_kernel(a, b)
    # A tenth of the results saturate.
    scale = np.float32(np.quantile(abs(values), 0.9) / abs(rounded(np.array(1e9), out_type)))

    def judged(codes):
        return check(a, b, codes, out_type, D_scale=scale)

    expect(judged(values / scale), "ok", saying="saturated, as it may")
    expect(judged(values), "bug", "scales-misread", saying="D's scale was left out")
    # The rounding of the fp8 units may cover the few codes that a second rounding moves.
    rounded_twice = causes(judged(rounded(values, "bf16") / scale))
    assert rounded_twice == ["narrow-output"] or (recipe != "w8a8" and not rounded_twice)
    one_wrong = values / scale
    one_wrong[17, 5] = -np.sign(one_wrong[17, 5]) * 37
    assert judged(one_wrong)["verdict"] == "bug"


def test_an_i8_output_that_is_cut_or_wraps(rng):
    a, b = operands(rng, "w8a8", m=32, n=32)
    scale = np.float32(0.3)
    codes = usual_kernel(a, b) / scale
    expect(check(a, b, np.trunc(codes), "i8", D_scale=scale), "reduced-precision", "truncated-output")
    wrapped = np.rint(codes).astype(np.int32).astype(np.int8)
    expect(check(a, b, wrapped, "i8", D_scale=scale), "bug", "wrong-epilogue", saying="did not saturate")


@pytest.mark.costly(cases=3)
@pytest.mark.parametrize("data", DATA)
@pytest.mark.parametrize("recipe", ["w8a8", "w8a8-zero", "w8a8-block"])
def test_exact_slices_may_be_scaled_and_added_in_f32(rng, recipe, data):
    a, b = operands(rng, recipe, data, k=2048)
    for length in (32, 1024):
        expect(check(a, b, splitting_k(length)(a, b)), "ok")


def test_scaled_slices_hide_no_single_step_of_a_sum(rng):
    a, b = operands(rng, "w8a8", k=2048)
    d = splitting_k(128)(a, b)
    d[5, 11] += a.scales[5, 0] * b.scales[11, 0]
    assert check(a, b, d)["verdict"] == "bug"


@pytest.mark.parametrize(("recipe", "k"), [("w8a8", 4096), ("w8a8", 64), ("w8a8-block", 256)])
def test_scaled_integers_that_are_summed_in_f32(rng, recipe, k):
    a, b = operands(rng, recipe, k=k)
    d = np.zeros((12, 24), np.float32)
    for x, y in zip(a.values().astype(np.float32).T, b.values().astype(np.float32).T, strict=True):
        d += x[:, None] * y
    results = check(a, b, d)
    assert results["verdict"] == "reduced-precision"
    assert "--accumulate f32" in results["explanation"]
    expect(check(a, b, d, "f32", "--accumulate", "f32"), "ok")


def reducing_in(name, a, b, slices):
    x, y, total = np.split(a.values(), slices, 1), np.split(b.values(), slices, 1), 0
    for i in np.random.default_rng(slices).permutation(slices):
        total = rounded(total + rounded(x[i] @ y[i].T, name), name)
    return total


@pytest.mark.costly(cases=1)
@pytest.mark.parametrize("recipe", ["fp8-row", "w8a8"])
def test_the_torch_preset_allows_nothing_where_both_operands_are_codes(rng, recipe):
    a, b = operands(rng, recipe, k=2048)
    d = usual_kernel(a, b)
    noisy = d + rng.normal(size=d.shape) * d.std() / 40
    assert check(a, b, noisy, "bf16", "--preset", "torch")["verdict"] == "bug"
    d = reducing_in("bf16", a, b, 8)
    results = check(a, b, d, "bf16", "--preset", "torch")
    expect(results, "reduced-precision", "narrow-reduction", saying="name it with --reduction")
    expect(check(a, b, d, "bf16", "--preset", "torch", "--reduction", "bf16"), "ok")


@pytest.mark.costly(cases=2)
@pytest.mark.parametrize("line", [(32, 1), (1, 32)])
@pytest.mark.parametrize("is_factor", [False, True])
@pytest.mark.parametrize("recipe", ["fp8-row", "w8a8"])
def test_lines_that_lean_by_an_ulp_are_no_narrow_sum(rng, recipe, is_factor, line):
    a, b = operands(rng, recipe, m=32, n=32, k=1024)
    d = usual_kernel(a, b)
    d += rng.normal(size=line) * (d if is_factor else d.std()) / 200
    assert check(a, b, d, "bf16")["verdict"] == "bug"


@pytest.mark.costly(cases=2)
@pytest.mark.parametrize("data", ["normal", "unit", "heavy", "relu"])
def test_a_narrow_sum_in_no_known_order(rng, data):
    a, b = operands(rng, "w8a8", data, m=32, n=32, k=1024)
    assert check(a, b, reducing_in("bf16", a, b, 32), "bf16")["verdict"] != "bug"


def beside_weights_with_one_scale(rng, of_a, data):
    """There the sums of offset codes grow over all of K."""
    weights = quantise(rng.normal(size=(48, 1024)), "u4", (1, None), "range", of_a)
    return plain(DATA[data](rng, (4, 1024)), of_a), weights


@pytest.mark.costly(cases=3)
@pytest.mark.parametrize("add_up", [in_one_chain, on_16_bit_units])
@pytest.mark.parametrize(("of_a", "out_type"), [("f16", "f16"), ("f16", "f32"), ("bf16", "f32")])
@pytest.mark.parametrize("data", ["normal", "relu"])
def test_codes_that_are_summed_with_an_offset(rng, data, of_a, out_type, add_up):
    a, b = beside_weights_with_one_scale(rng, of_a, data)
    results = check(a, b, offsetting_codes(add_up)(a, b), out_type)
    if results["verdict"] != "ok" or out_type != of_a == "f16":
        saying = f"B's codes plus {1024 if of_a == 'f16' else 128} in f32"
        expect(results, "reduced-precision", "narrow-accumulator", saying=saying)


def test_faults_as_large_as_an_offset_gives_stay_bugs(rng):
    a, b = beside_weights_with_one_scale(rng, "f16", "relu")
    right = usual_kernel(a, b)
    lost = offsetting_codes(on_16_bit_units)(a, b) - right
    for where in (np.s_[2, 7], np.s_[:, 16:32]):
        d = right.copy()
        d[where] += lost[where]
        assert check(a, b, d)["verdict"] == "bug"


QUANTISED_AS = {
    "fp8-tensor": "A was quantised to e4m3, with a scale for the whole matrix. B was",
    "fp8-block": "each 128 terms of a row. B was quantised to e4m3, with a scale for each 128×128 block",
    "mxfp4": "e2m1, with a power of two for each 32 terms of a column",
    "nvfp4": "e2m1, with a tensor scale and an e4m3 scale for each 16 terms",
    "w8a8-zero": "u8, with a scale and a zero point for each row. B was quantised to i8",
    "w4a16": ": B was quantised to u4, with a scale and a zero point for each 128 terms of a column",
}


def against_unquantised(x, y, d):
    arrays = {"A": x.astype(np.float16), "B": y.T.astype(np.float16), "D": d.astype(np.float16)}
    return check_arrays(arrays)


@pytest.mark.costly(cases=2)
@pytest.mark.parametrize("recipe", QUANTISED_AS)
def test_unquantised_operands_show_what_they_were_quantised_to(rng, recipe):
    x, y = (rounded(rng.normal(size=(lines, 384)), "f16") for lines in (16, 136))
    results = against_unquantised(x, y, usual_kernel(*RECIPES[recipe](x, y)))
    expect(results, "reduced-precision", "narrow-inputs", saying=QUANTISED_AS[recipe])


def test_quantising_hides_no_lost_terms(rng):
    x, y = (rounded(rng.normal(size=(lines, 2048)), "f16") for lines in (24, 32))
    d = usual_kernel(*FAULTS["last_terms_dropped"][0](*RECIPES["fp8-row"](x, y)))
    assert "k-terms-dropped" in causes(against_unquantised(x, y, d))


def test_noise_of_the_same_size_is_not_quantising(rng):
    x, y = (rounded(rng.normal(size=(lines, 512)), "f16") for lines in (24, 32))
    d = x @ y.T + rng.normal(size=(24, 32)) * 0.036 * 512**0.5
    expect(against_unquantised(x, y, d), "bug", "unexplained")


def test_dequantising_to_a_third_type_is_reduced_precision(rng):
    a, b = plain(rng.normal(size=(12, 512)), "f16"), quantise(rng.normal(size=(24, 512)), "i8", (1, 128))
    d = a.codes @ rounded(b.values(), "bf16").T
    expect(check(a, b, d), "reduced-precision", "narrow-inputs", saying="B's codes were dequantised to bf16")


def test_the_rules_of_fp8_projects_pass_a_doubled_result(rng):
    a, b = operands(rng, "fp8-row")
    d = usual_kernel(a, b)
    np.save("expected.npy", d)
    results = check(a, b, 2 * d, "f32", "--expected", "expected.npy")
    expect(results, "bug", "wrong-scale")
    assert [row["result"] for row in results["expected"]["rules"] if "FlashInfer" in row["rule"]] == ["pass"]


def requantised(rng):
    """An int8 layer with a bias: its operands, the sums, the worth of one step of them, and D's scale."""
    a, b = operands(rng, "w8a8", m=64, n=96, k=64)
    sums, step = a.codes @ b.codes.T, a.scales * b.scales.T
    return a, b, sums, step, np.float32(abs(sums * step).max() / 200)


def test_integer_epilogues_are_rounding(rng):
    a, b, sums, step, scale = requantised(rng)
    bias = rng.normal(size=(1, 96)).astype(np.float32)
    fraction, exponent = np.frexp(step / scale)
    # As gemmlowp: the high word of a product with a 31-bit fraction, and then a rounding shift.
    high = np.rint((sums + np.rint(bias / step)) * fraction)
    codes = np.sign(high) * np.floor(abs(high) * 2.0**exponent + 0.5)
    expect(check(a, b, np.clip(codes, -127, 127), "i8", "--beta", "1", C=bias, D_scale=scale), "ok")


def test_requantising_that_does_not_round_to_nearest(rng):
    a, b, sums, step, scale = requantised(rng)
    codes = sums * step / scale
    results = check(a, b, np.floor(codes), "i8", D_scale=scale)
    expect(results, "reduced-precision", "truncated-output", saying="downward")
    results = check(a, b, np.trunc(codes + 0.5), "i8", D_scale=scale)
    expect(results, "bug", "wrong-epilogue", saying="(int)(x + 0.5)")


def test_a_small_factor_is_not_overstated_by_coarse_codes(rng):
    a, b, sums, step, scale = requantised(rng)
    results = check(a, b, sums * step / scale * 1.008, "i8", D_scale=scale)
    expect(results, "bug", "wrong-scale")
    assert abs(float(results["explanation"].split("D = ")[1].split("·")[0]) - 1.008) < 0.003


def test_zero_terms_in_16_bits(rng):
    a = quantise(rng.normal(size=(16, 256)), "i8", (1, 32))
    b = quantise(rng.normal(size=(24, 256)), "u4", (1, 32), "range")
    block_sums = rounded(a.values().reshape(16, 8, 32).sum(2), "f16")
    d = a.values() @ replace(b, zeros=None).values().T - block_sums @ (b.zeros * b.scales).T
    expect(
        check(a, b, d), "reduced-precision", "narrow-accumulator", saying="B's zero points were kept in f16"
    )


def test_the_product_of_two_zero_points_left_out(rng):
    a, b = (quantise(rng.normal(size=(lines, 256)), "u8", (1, None), "range") for lines in (16, 24))
    d = a.values() @ b.values().T - 256 * (a.zeros * a.scales) @ (b.zeros * b.scales).T
    expect(check(a, b, d), "bug", "wrong-zero-point", saying="product of the two zero points")


@pytest.mark.parametrize("recipe", ["fp8-block", "w8a8"])
@pytest.mark.parametrize("through", ["f16", "bf16"])
def test_references_that_dequantise_both_operands(rng, recipe, through):
    a, b = operands(rng, recipe, m=32, n=48)
    x, y = (rounded(each.codes * rounded(each.spread(each.scales, 1), through), through) for each in (a, b))
    results = check(a, b, x.astype(np.float32) @ y.astype(np.float32).T, through)
    expect(results, "reduced-precision", "narrow-inputs", saying=f"dequantised to {through}")


def test_a_tensor_scale_may_be_rounded_while_dequantising(rng):
    a = plain(rng.normal(size=(32, 512)), "f16")
    b = quantise(rng.normal(size=(48, 512)) * 0.02, "e2m1", (1, 16), "nvfp4")
    weights = rounded(replace(b, tensor_scale=1).values() * rounded(np.array(b.tensor_scale), "f16"), "f16")
    expect(check(a, b, a.codes @ weights.T, "f16"), "ok")


def test_weights_may_be_dequantised_to_fp8_and_that_hides_no_fault(rng):
    a = quantise(rng.normal(size=(16, 2048)), "e4m3", (1, None))
    b = quantise(rng.normal(size=(32, 2048)), "i4", (1, 128))
    of_columns = b.scales.max(1, keepdims=True) / 56
    weights = rounded(b.values() / of_columns, "e4m3") * of_columns
    expect(check(a, b, a.values() @ weights.T, "bf16"), "ok")
    short = a.values()[:, :-4] @ b.values()[:, :-4].T
    expect(check(a, b, short, "bf16"), "bug", "k-terms-dropped")


def test_activations_that_were_quantised_beside_quantised_weights(rng):
    a, b = operands(rng, "w4a16", m=16, n=32)
    d = quantise(a.codes, "i8", (1, 32)).values() @ b.values().T
    expect(check(a, b, d), "reduced-precision", "narrow-inputs", saying="A was quantised to i8")


def test_a_biased_decoding_is_not_blamed_on_c(rng):
    a, b = RECIPES["w4a16"](DATA["relu"](rng, (8, 1024)), rng.normal(size=(32, 1024)))
    d = usual_kernel(a, replace(b, codes=np.minimum(b.codes, 14)))
    expect(check(a, b, d, "bf16"), "bug", "unexplained")


def test_terms_lost_under_fast_accumulation_are_counted_rightly(rng):
    a, b = operands(rng, "fp8-row", "unit", k=2048)
    d = fast_kernel(*FAULTS["last_terms_dropped"][0](a, b))
    expect(check(a, b, d, "bf16"), "bug", "k-terms-dropped", "narrow-accumulator", saying="The last 32 of")


def test_an_infinite_scale_may_give_inf_or_nan(rng):
    a, b = operands(rng, "fp8-row")
    b.scales[3] = np.inf
    arrays, options = as_arguments(a, b, np.zeros((12, 24)), "f32")
    expect(check_arrays({**arrays, "D": usual_kernel(a, b)}, *options), "ok")


def test_c_alone_is_rounded_on_its_way_to_a_code(rng):
    a, b = operands(rng, "w8a8", k=32)
    scale = np.float32(0.1)
    c = (rng.integers(-100, 100, (12, 24)) + np.float32(0.5)).astype(np.float32) * scale
    expect(check(a, b, c / scale, "i8", "--alpha", "0", "--beta", "1", C=c, D_scale=scale), "ok")


@pytest.mark.parametrize("recipe", ["w4a16", "fp8-block"])
def test_scales_that_were_rounded(rng, recipe):
    a, b = operands(rng, recipe, m=16, n=136)
    d = usual_kernel(a, replace(b, scales=rounded(b.scales, "bf16")))
    expect(check(a, b, d), "reduced-precision", "narrow-inputs", saying="B's scales were rounded to bf16")


def test_pairs_that_saturate_once_a_is_made_unsigned(rng):
    a, b = integers(rng, 256)
    pairs = (a.codes[:, None] * b.codes[None]).reshape(12, 20, -1, 2).sum(3)
    d = np.clip(pairs, -32768, 32767).sum(2) - 128 * b.codes.sum(1)
    results = check(Operand("i8", a.codes - 128), b, d, "i32")
    expect(results, "reduced-precision", "narrow-accumulator", saying="pmaddubsw")


def test_fp8_sums_that_climb_higher_in_another_order(rng):
    a, b = operands(rng, "fp8-mixed", m=256, n=256, k=100)
    expect(check(a, b, correct_kernels(a, b)["shuffled"](a, b)), "ok")
