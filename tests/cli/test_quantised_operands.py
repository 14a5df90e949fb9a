"""Quantised operands as people store them, read through `gemmcheck exact`."""

import json
from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest
from command_line import run
from quantised_storage import (
    AWQ_ORDER,
    CODE_TYPES,
    bits_of,
    every_code,
    exact_product,
    fractions,
    nibbles,
    pack,
    save_safetensors,
    spread,
    swizzle,
)
from safetensors.numpy import save_file

E4M3, E2M1, E8M0 = ml_dtypes.float8_e4m3fn, ml_dtypes.float4_e2m1fn, ml_dtypes.float8_e8m0fnu


@pytest.fixture
def rng():
    return np.random.default_rng(12)


def attempt(words, arrays):
    if arrays:
        np.savez("case.npz", **arrays)
    case = ["case.npz"] if arrays else []
    return run("exact", *case, *words.split(), "-o", "out.npy", "--device", "cpu", "--json")


def exact(words="", **arrays):
    done = attempt(words, arrays)
    assert done.returncode == 0, done.stderr
    return np.load("out.npy")


def notes(words="", **arrays):
    done = attempt(words, arrays)
    return " ".join(json.loads(done.stdout or pytest.fail(done.stderr))["notes"])


def assert_equal(found, wanted):
    np.testing.assert_array_equal(found, np.asarray(wanted).astype(np.float64), strict=True)


def codes(rng, *shape, dtype=E4M3):
    return (rng.standard_normal(shape) * 3).astype(dtype)


def scales(rng, *shape):
    return rng.uniform(0.01, 2, shape).astype(np.float32)


ONE = np.ones((1, 1), np.float32)


@pytest.mark.parametrize("name", CODE_TYPES)
@pytest.mark.parametrize("stored_as", [None, np.uint8, np.int8, "values"])
def test_every_code_of_every_type(name, stored_as):
    column = every_code(name)[:, None]
    stored = column.astype(np.float32) if stored_as == "values" else column.view(stored_as or column.dtype)
    assert_equal(exact(f"--a-type {name}", A=stored, B=ONE), column)


def test_every_code_of_e8m0():
    column = np.arange(256, dtype=np.uint8)[:, None]
    found = exact("--a-scale-type e8m0", A=np.ones((256, 1), np.float16), A_scale=column, B=ONE)
    assert_equal(found, column.view(E8M0))


def test_an_int8_array_may_hold_i4():
    column = np.arange(-8, 8, dtype=np.int8)[:, None]
    assert_equal(exact("--a-type i4", A=column, B=ONE), column)


def dense_bytes(column, bits):
    number = sum(int(code) << bits * i for i, code in enumerate(column.view(np.uint8).ravel()))
    return number.to_bytes(column.size * bits // 8, "little")


@pytest.mark.parametrize(
    ("name", "dtype"),
    [
        ("e4m3", "F8_E4M3"),
        ("e5m2", "F8_E5M2"),
        ("e4m3fnuz", "F8_E4M3FNUZ"),
        ("e5m2fnuz", "F8_E5M2FNUZ"),
        ("e2m3", "F6_E2M3"),
        ("e3m2", "F6_E3M2"),
        ("e2m1", "F4"),
        ("i8", "I8"),
        ("u8", "U8"),
    ],
)
def test_safetensors_and_raw_files_name_their_type(name, dtype):
    # Each batch is one code, so that most start within a byte.
    batches = every_code(name)[:, None, None]
    content = dense_bytes(batches, bits_of(name))
    two = ("F8_E8M0", [], bytes([128]))
    save_safetensors(
        "a.safetensors", A=(dtype, batches.shape, content), A_scale=two, B=("F32", [1, 1], ONE.tobytes())
    )
    assert_equal(exact("a.safetensors"), 2 * batches.astype(np.float64))
    with open("a.bin", "wb") as file:
        file.write(content)
    assert_equal(exact(f"--a a.bin:shape={len(batches)}x1x1,type={name} --b a.safetensors:B"), batches)


def test_text_holds_values_and_scales(rng):
    a, b, scale = codes(rng, 5, 8), rng.integers(-9, 9, (8, 3)), np.array([0.5, 2, 0.25])
    np.savetxt("a.txt", a.astype(np.float64), "%.4g")
    np.savetxt("b.txt", b, "%d")
    np.savetxt("s.txt", scale)
    found = exact("--a a.txt --b b.txt --a-type e4m3 --b-type i8 --b-scale s.txt --b-zero -3")
    assert_equal(found, a.astype(np.float64) @ ((b + 3) * scale))
    np.savetxt("a.txt", a.view(np.uint8), "%d")
    assert "in A is not e4m3" in attempt("--a a.txt --b b.txt --a-type e4m3", {}).stderr


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize(
    ("a_block", "b_block"),
    [((9, 328), (328, 140)), ((1, 328), (328, 1)), ((1, 128), (128, 128)), ((2, 8), (1, 140))],
)
def test_blocks_are_inferred(rng, a_block, b_block, order):
    a, b = (np.asarray(codes(rng, *shape), order=order) for shape in [(9, 328), (328, 140)])
    of_a = scales(rng, -(-9 // a_block[0]), -(-328 // a_block[1]))
    of_b = scales(rng, -(-328 // b_block[0]), -(-140 // b_block[1]))
    # Two blocks of 140 columns may also be 70 wide.
    words = "--b-block 128x128" if b_block == (128, 128) else ""
    wanted = exact_product(spread(of_a, a_block, a.shape) * a, spread(of_b, b_block, b.shape) * b)
    assert_equal(exact(f"--type e4m3 {words}", A=a, B=b, A_scale=of_a, B_scale=of_b), wanted)


def test_an_fp8_checkpoint_is_read_as_stored(rng):
    x, weight, scale = codes(rng, 3, 384, dtype=ml_dtypes.bfloat16), codes(rng, 320, 384), scales(rng, 3, 3)
    save_file({"x": x, "weight": weight, "weight_scale_inv": scale}, "layer.safetensors")
    found = exact("layer.safetensors --a x --b weight --b-scale weight_scale_inv --transpose-b")
    assert_equal(found, exact_product(x, (spread(scale, (128, 128), weight.shape) * weight).T))


@pytest.mark.parametrize("block", ["", "--b-block 1x16", "--b-block 16x1"])
def test_a_transposed_operand_takes_its_tables_along(rng, block):
    a, weight = codes(rng, 64, 3, dtype=np.float16), rng.integers(0, 256, (6, 64), np.uint8)
    scale, zero, of_a = scales(rng, 6, 4), rng.integers(0, 256, (6, 4), np.uint8), scales(rng, 1, 3)
    b = (weight - spread(zero, (1, 16), weight.shape)) * spread(scale, (1, 16), weight.shape)
    found = exact(
        f"--transpose-a --transpose-b {block}", A=a, A_scale=of_a, B=weight, B_scale=scale, B_zero=zero
    )
    assert_equal(found, exact_product((a.astype(np.float64) * of_a).T, b.T))


def test_cublas_pads_its_block_scales(rng):
    a, b, scale = codes(rng, 2, 640), codes(rng, 640, 256), scales(rng, 5, 2)
    case = {"A": a, "B": b, "B_scale": np.pad(scale, ((0, 3), (0, 0)), constant_values=np.nan)}
    assert "80x128 and 128x128: state --b-block" in attempt("--type e4m3", case).stderr
    wanted = exact_product(a, spread(scale, (128, 128), b.shape) * b)
    assert_equal(exact("--type e4m3 --b-block 128x128", **case), wanted)
    assert "padding" in notes("--type e4m3 --b-block 128x128", **case)


@pytest.mark.parametrize("groups", ["none", "in order", "shuffled"])
@pytest.mark.parametrize("bits", [4, 8])
def test_a_gptq_layer(rng, groups, bits):
    x, weight = codes(rng, 3, 160, dtype=np.float16), rng.integers(0, 2**bits, (160, 24))
    scale, zero = scales(rng, 3, 24).astype(np.float16), rng.integers(0, 2**bits, (3, 24))
    zero[0, 0] = 0
    g_idx = (rng.permutation(160) if groups == "shuffled" else np.arange(160)).astype(np.int32) // 64
    layer = {"qweight": pack(weight, 0, bits), "qzeros": pack(zero - 1, 1, bits), "scales": scale}
    save_file({"x": x, "g_idx": g_idx, **layer}, "layer.safetensors")
    words = "layer.safetensors --a x --b qweight --b-pack gptq --b-scale scales --b-zero qzeros"
    words += " --b-groups g_idx" * (groups != "none") + " --b-type u8" * (bits == 8)
    assert_equal(exact(words), exact_product(x, (weight - zero[g_idx]) * scale[g_idx].astype(np.float64)))
    assert "for each 64×1 block" in notes(words)
    assert ("order of its groups" in notes(words)) == (groups == "shuffled")


@pytest.mark.parametrize("packed_zeros", [True, False])
def test_an_awq_layer(rng, packed_zeros):
    x, weight = codes(rng, 3, 128, dtype=np.float16), rng.integers(0, 16, (128, 24))
    scale, zero = scales(rng, 4, 24).astype(np.float16), rng.integers(0, 16, (4, 24), np.int32)
    stored_zero = pack(zero, 1, order=AWQ_ORDER) if packed_zeros else zero
    found = exact("--b-pack awq", A=x, B=pack(weight, 1, order=AWQ_ORDER), B_scale=scale, B_zero=stored_zero)
    b = (weight - spread(zero, (32, 1), weight.shape)) * spread(scale, (32, 1), weight.shape)
    assert_equal(found, exact_product(x, b))


@pytest.mark.parametrize("word", [np.uint8, np.int32])
def test_nibbles_run_along_k(rng, word):
    a, b = rng.integers(-8, 8, (3, 16)), rng.integers(0, 16, (16, 5))
    words = "--a-type i4 --b-type u4 --a-pack nibbles --b-pack nibbles --b-zero 8"
    assert_equal(exact(words, A=pack(a, 1, word=word), B=pack(b, 0, word=word)), a @ (b - 8))


def test_an_odd_k_leaves_a_nibble_unused(rng):
    a, b = codes(rng, 3, 8, dtype=E2M1), codes(rng, 7, 2, dtype=np.float16)
    assert_equal(exact("--a-type e2m1 --a-pack nibbles", A=nibbles(a, 1), B=b), exact_product(a[:, :7], b))


@pytest.mark.parametrize("layout", ["plain", "padded", "swizzled"])
@pytest.mark.parametrize(("scale_type", "length"), [("e8m0", 32), ("e4m3", 16)])
def test_mx_and_nvfp4(rng, layout, scale_type, length):
    k, tensor_scale = 5 * length, float(np.float32(0.013))
    stored, values = {}, []
    for name, lines in ("A", 131), ("B", 3):
        x = codes(rng, lines, k, dtype=E2M1)
        table = rng.uniform(0.01, 99, (lines, 5)).astype(E8M0 if scale_type == "e8m0" else E4M3)
        padded = np.pad(table.view(np.uint8), ((0, -lines % 128), (0, 3)), constant_values=255)
        stored[name] = nibbles(x, 1)
        stored[f"{name}_scale"] = {"plain": table, "padded": padded, "swizzled": swizzle(table)}[layout]
        values.append(spread(table, (1, length), x.shape) * x)
    words = f"--type e2m1 --transpose-b --b-tensor-scale {tensor_scale!r}"
    for p in "ab":
        words += f" --{p}-pack nibbles --{p}-scale-type {scale_type}"
        words += f" --{p}-scale-layout swizzled" * (layout == "swizzled")
    assert_equal(exact(words, **stored), exact_product(values[0], values[1].T * tensor_scale))


def test_batches_have_their_own_scales_or_share_them(rng):
    a, b = codes(rng, 2, 1, 3, 8), codes(rng, 4, 8, 5)
    of_a, of_b = scales(rng, 2, 1, 3, 2), scales(rng, 5)
    wanted = exact_product(spread(of_a, (1, 4), a.shape) * a, of_b.astype(np.float64) * b)
    assert_equal(exact("--type e4m3", A=a, B=b, A_scale=of_a, B_scale=of_b), wanted)


def test_batches_of_swizzled_scales(rng):
    a, b, table = codes(rng, 2, 3, 64), codes(rng, 64, 2), rng.uniform(0.1, 9, (2, 3, 2)).astype(E8M0)
    words = "--type e4m3 --a-scale-type e8m0 --a-scale-layout swizzled"
    found = exact(words, A=a, B=b, A_scale=np.stack([swizzle(t) for t in table]))
    assert_equal(found, exact_product(spread(table, (1, 32), a.shape) * a, b))


def test_vectors_and_empty_operands(rng):
    a, b, scale = codes(rng, 8), codes(rng, 8, 3), scales(rng, 2)
    wanted = exact_product(np.repeat(scale, 4).astype(np.float64) * a, b)
    assert_equal(exact("--type e4m3", A=a, B=b, A_scale=scale), wanted)
    assert_equal(exact("--type e4m3 --transpose-a", A=b, B=a, B_scale=scale), wanted)
    assert_equal(
        exact("--type e4m3", A=codes(rng, 2, 0), B=codes(rng, 0, 3), A_scale=scale), np.zeros((2, 3))
    )
    assert exact("--type e4m3", A=codes(rng, 0, 8), B=b, A_scale=scales(rng, 0, 2)).shape == (0, 3)


def test_an_array_that_an_option_names_has_no_other_role(rng):
    a, b, scale = codes(rng, 3, 8), codes(rng, 8, 3), scales(rng, 1, 3)
    found = exact("--type e4m3 --b-scale A_scale", A=a, B=b, A_scale=scale)
    assert_equal(found, exact_product(a, scale.astype(np.float64) * b))


def test_values_with_more_bits_than_f64_stay_exact(rng):
    a, b = rng.integers(0, 256, (3, 40), np.uint8), rng.integers(-128, 128, (40, 4), np.int8)
    of_a, of_b, zero = rng.random((3, 5)), scales(rng, 5, 4), rng.random((3, 5)) * 255
    left = (
        (fractions(a) - fractions(np.repeat(zero, 8, 1))) * fractions(np.repeat(of_a, 8, 1)) * Fraction(0.3)
    )
    wanted = left @ (fractions(b) * fractions(np.repeat(of_b, 8, 0)) * Fraction(0.7))
    # With the leading bits taken away, those that a rounded operand would lose are all that is left.
    c = wanted.astype(np.float64)
    words = "--a-tensor-scale 0.3 --b-tensor-scale 0.7 --beta -1"
    assert_equal(exact(words, A=a, B=b, C=c, A_scale=of_a, A_zero=zero, B_scale=of_b), wanted - fractions(c))


def test_inf_stays_inf_among_long_values():
    a, b = np.array([[np.inf, 3], [7, 3]], np.float16), np.array([[1, -3], [3, 0]], np.int8)
    found = exact("--a-scale 0.1 --b-scale 0.1", A=a, B=b)
    assert_equal(found, [[np.inf, -np.inf], [16 * Fraction(0.1) ** 2, -21 * Fraction(0.1) ** 2]])


def test_integer_sums_are_exact_and_saturate(rng):
    a, b = rng.integers(0, 256, (3, 4000), np.uint8), rng.integers(0, 256, (4000, 2), np.uint8)
    wanted = a.astype(np.int64) @ b
    np.testing.assert_array_equal(exact("--round i32", A=a, B=b), wanted.astype(np.int32), strict=True)
    assert (exact("--round i32 --alpha -1000", A=a, B=b) == -(2**31)).all()
    assert "6 of its elements are beyond the range of i32" in notes("--round i32 --alpha -1000", A=a, B=b)


@pytest.mark.parametrize("name", ["e4m3", "e5m2", "e4m3fnuz", "e5m2fnuz", "i8", "u8"])
@pytest.mark.parametrize("d_scale", [1.0, float(np.float32(0.3)), 0.1])
def test_a_quantised_result_is_rounded_once(name, d_scale):
    values = every_code(name).astype(np.float64)
    values = np.unique(values[np.isfinite(values)])
    low, high = values[:-1], values[1:]
    even = np.where(low.astype(CODE_TYPES[name]).view(np.uint8) % 2 == 0, low, high)
    # Each tie times the scale, and then a term that is far too small for two doubles to hold with it.
    a = np.stack([(low + high) / 2, np.ones_like(low)], 1)
    b = np.array([[d_scale] * 3, [-(2.0**-300), 0, 2.0**-300]])
    found = exact(f"--round {name}", A=a, B=b, D_scale=np.float64(d_scale)).view(CODE_TYPES[name])
    assert_equal(found.astype(np.float64), np.stack([low, even, high], 1))


def test_f64_holds_values_whatever_the_scale_of_d():
    case = {"A": 3 * ONE, "B": ONE, "D_scale": np.float32(2)}
    assert exact(**case).item() == 3
    assert exact("--round f16", **case).item() == 1.5


BYTES = np.full((6, 300), 0x38, np.uint8)
CASE = {"A": BYTES.view(E4M3), "B": np.ones((300, 4), np.float16)}
GPTQ = {"A": np.ones((2, 16), np.float16), "B": np.ones((2, 8), np.int32), "B_scale": np.ones((2, 8), "f2")}


def ones(*shape):
    return np.ones(shape, np.float32)


@pytest.mark.parametrize(
    ("words", "changes", "message"),
    [
        ("", {}, "state it, as in --a-type e4m3"),
        ("--a-type e2m1", {}, "0x38 in A is no code of e2m1; if each byte holds two, pass --a-pack nibbles"),
        ("--a-type e4m3", {"A": ones(6, 300) * 17}, "the value 17 in A is not e4m3"),
        ("--a-type e8m0", {}, "expected f64, f32, f16, bf16, e4m3"),
        ("--a-pack nibbles", {}, "needs a type of 4 bits"),
        ("--a-pack gptq", {}, "needs an array of 32-bit integers"),
        ("--a-type u8", {"B": ones(600, 4)}, "pass --a-pack"),
        ("--a-type e4m3", {"A_scale": ones(6, 3)}, "such as 1x100 and 1x128: state --a-block"),
        ("--a-type e4m3", {"A_scale": ones(7, 1)}, "7×1 scales fit no block shape of its 6×300"),
        ("--a-type e4m3", {"A_scale": ones(300, 1)}, "they seem transposed"),
        ("--a-type e4m3", {"A_scale": ones(5)}, "5 scales fit no block shape"),
        ("", {"A": ones(300, 300), "A_scale": ones(300)}, "--a-block 1x300 for one in each row"),
        ("--a-type e4m3 --a-block 1x32", {"A_scale": ones(6, 3)}, "cuts its 6×300 into 6×10 blocks"),
        ("--a-type e4m3 --a-block 1x32", {}, "A has none: give --a-scale"),
        ("--a-block 32", {}, "such as 1x128"),
        ("--a-type e4m3", {"A_scale": BYTES[:, :1]}, "--a-scale-type"),
        ("--a-type e4m3 --a-scale-layout swizzled", {"A_scale": ones(700)}, "700 swizzled scales fit no"),
        ("--a-type e4m3", {"A_scale": ones(6, 1), "A_zero": ones(3, 1)}, "must share their blocks"),
        (
            "--a-type e4m3 --a-scale-layout swizzled --a-block 1x300",
            {"A_scale": ones(512), "A_zero": ones(6, 2)},
            "6×1 scales but 6×2 zero points",
        ),
        ("--a-type e4m3", {"A_scale": ones(2, 6, 1)}, "batches do not broadcast"),
        ("--a-type e4m3 --round e4m3", {"D_scale": ones(6, 1)}, "one number, but it is a table of 6×1"),
        ("--a-type e4m3 --round e4m3 --d-scale 0", {}, "must be above 0"),
        ("--a-type e4m3 --d-scale 2", {}, "--round e4m3"),
        ("--a-type e4m3 --a-scale s", {}, "no array is named 's'"),
        ("--a-scale 1e300", {"A": np.full((6, 300), 1e300)}, "beyond the range of f64"),
        (
            "--b-pack gptq",
            {**GPTQ, "B_groups": np.arange(16) // 4},
            "2 at k = 8, but B's scales have 2 blocks",
        ),
        ("--b-pack gptq", {**GPTQ, "B_groups": np.zeros(15)}, "each of 16 terms"),
    ],
)
def test_bad_input_names_its_cause(words, changes, message):
    done = attempt(words, {**CASE, **changes})
    assert done.returncode == 2
    [line] = done.stderr.splitlines()
    assert message in line


def test_scales_are_never_overwritten():
    np.save("out.npy", ones(6, 1))
    assert "would overwrite the input" in attempt("--a-type e4m3 --a-scale out.npy", CASE).stderr


def test_the_list_says_what_each_type_is_for():
    listed = json.loads(run("list", "--json", "--device", "cpu").stdout)["types"]
    described = {row["name"]: row["description"] for row in listed}
    assert described["i4"] == "integers from -8 to 7; for a quantised A or B"
    assert described["e5m2"] == "3 significant bits, up to 57344; for a quantised A, B or D"
    assert "for scales" in described["e8m0"]
