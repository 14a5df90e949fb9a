"""Files written by NumPy, ml_dtypes and safetensors, read through the program that GEMMCHECK names."""

import csv
import os
import struct
import subprocess
import zipfile
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import save_file

# Not square, so that a transposed reading cannot pass.
MATRIX = np.random.default_rng(1).standard_normal((3, 5)) * 30
FLOATS = ["f8", "f4", "f2", ml_dtypes.bfloat16]
INTEGERS = ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "?"]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    program = os.environ["GEMMCHECK"]
    monkeypatch.setenv("GEMMCHECK", os.path.abspath(program) if os.sep in program else program)
    monkeypatch.chdir(tmp_path)


def matrix_of(dtype):
    return (np.abs(MATRIX) if np.dtype(dtype).kind == "u" else MATRIX).astype(dtype)


def multiply_by_identity(source, identity):
    np.save("identity.npy", identity)
    arguments = ["exact", "--a", source, "--b", "identity.npy", "-o", "out.npy", "--device", "cpu"]
    return subprocess.run(
        [os.environ["GEMMCHECK"], *arguments], capture_output=True, text=True, timeout=60, check=False
    )


def assert_reads(source, expected):
    # B has A's type where A has one. Text and integers count as f64.
    dtype = expected.dtype.newbyteorder("=") if expected.dtype.kind in "fV" else np.float64
    result = multiply_by_identity(source, np.eye(expected.shape[-1], dtype=dtype))
    assert result.returncode == 0, result.stderr
    np.testing.assert_array_equal(np.load("out.npy"), expected.astype(np.float64), strict=True)


def assert_refuses(source, cause):
    result = multiply_by_identity(source, np.eye(MATRIX.shape[1]))
    assert result.returncode == 2
    [line] = result.stderr.splitlines()
    assert source.split(":")[0] in line
    assert cause in line
    assert not Path("out.npy").exists()


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("dtype", [*FLOATS, *INTEGERS, ">f8", ">f4", ">f2", ">i2", ">i4", ">u8"])
def test_npy(dtype, order):
    array = np.asarray(matrix_of(dtype), order=order)
    np.save("a.npy", array)
    assert_reads("a.npy", array)


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_npy_versions(version):
    with open("a.npy", "wb") as file:
        np.lib.format.write_array(file, MATRIX, version)
    assert_reads("a.npy", MATRIX)


@pytest.mark.parametrize(("name", "dtype"), [("bf16", ml_dtypes.bfloat16), ("f16", np.float16)])
def test_bits_saved_as_integers(name, dtype):
    np.save("a.npy", matrix_of(dtype).view(np.int16))
    assert_reads(f"a.npy:type={name}", matrix_of(dtype))


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (MATRIX.astype(object), "objects"),
        (MATRIX.astype(np.complex64), "complex"),
        (MATRIX.astype(np.longdouble), "long double"),
        (MATRIX.astype(ml_dtypes.float8_e4m3fn), "fp8"),
        (MATRIX.astype(ml_dtypes.float8_e5m2), "fp8"),
        (np.zeros((3, 5), [("x", "f4"), ("y", "f4")]), "structured"),
        (np.full((3, 5), 2**53 + 1), "9007199254740993"),
    ],
)
def test_unsupported_arrays(array, cause):
    np.save("a.npy", array)
    assert_refuses("a.npy", cause)


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_npz(save):
    save("one.npz", MATRIX)
    assert_reads("one.npz", MATRIX)
    save("two.npz", first=MATRIX, second=matrix_of("f4").T)
    assert_reads("two.npz:second", matrix_of("f4").T)


def test_npz_with_several_arrays_lists_them():
    np.savez("two.npz", first=MATRIX, second=MATRIX)
    assert_refuses("two.npz", "first, second")


def test_zip_member_with_a_false_size():
    np.save("a.npy", MATRIX)
    with zipfile.ZipFile("a.npz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write("a.npy")
    data = bytearray(Path("a.npz").read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 2**31)
    Path("a.npz").write_bytes(data)
    assert_refuses("a.npz", "claims more bytes")


@pytest.mark.parametrize("dtype", FLOATS + INTEGERS)
def test_safetensors(dtype):
    tensors = {"bias": np.ones(7), "layers.0.weight": matrix_of(dtype), "scale": np.ones(3, np.uint8)}
    save_file(tensors, "model.safetensors", metadata={"format": "np"})
    assert_reads("model.safetensors:layers.0.weight", matrix_of(dtype))


@pytest.mark.parametrize(
    ("name", "save"),
    [("a.npy", np.save), ("a.npz", np.savez), ("a.safetensors", lambda name, a: save_file({"a": a}, name))],
)
def test_truncated_files(name, save):
    save(name, MATRIX)
    os.truncate(name, os.path.getsize(name) - 5)
    assert_refuses(name, "truncated")


def test_pytorch_archive_gets_advice():
    with zipfile.ZipFile("model.pt", "w") as archive:
        archive.writestr("model/data.pkl", b"\x80\x02")
    assert_refuses("model.pt", "safetensors")


@pytest.mark.parametrize(
    ("name", "dtype"), [("f32", "f4"), ("bf16", ml_dtypes.bfloat16), ("i8", "i1"), ("i32", "i4")]
)
def test_raw(name, dtype):
    array = matrix_of(dtype)
    array.tofile("rows.bin")
    assert_reads(f"rows.bin:shape=3x5,type={name}", array)
    np.pad(array.T, ((0, 0), (0, 2))).tofile("columns.bin")
    assert_reads(f"columns.bin:shape=3x5,type={name},layout=col,ld=5", array)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"delimiter": ",", "header": "saved by a test", "footer": "end"},
        {"delimiter": ";", "newline": "\r\n", "encoding": "utf-8-sig"},
        {"delimiter": "\t", "header": "a\tb\tc\td\te", "comments": ""},
        {"fmt": "%26.17g"},
    ],
)
def test_savetxt(options):
    np.savetxt("a.txt", MATRIX, **options)
    assert_reads("a.txt", MATRIX)


def write_csv(rows, **options):
    with open("a.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file, **options).writerows(rows)


def test_quoted_csv_with_an_index_column():
    write_csv([["", *range(5)], *([i, *row] for i, row in enumerate(MATRIX.tolist()))], quoting=csv.QUOTE_ALL)
    assert_reads("a.csv", MATRIX)


def test_numbered_columns_need_an_answer():
    write_csv([range(5), *MATRIX.tolist()])
    assert_refuses("a.csv", "header=yes")
    assert_reads("a.csv:header=yes", MATRIX)


def test_hex_floats():
    write_csv([x.hex() for x in row] for row in MATRIX.tolist())
    assert_reads("a.csv", MATRIX)


def test_shortened_printout():
    Path("a.txt").write_text(str(np.ones((50, 50))).replace("[", "").replace("]", ""), encoding="utf-8")
    assert_refuses("a.txt", "np.save")


def test_utf16():
    np.savetxt("a.txt", MATRIX, encoding="utf-16")
    assert_refuses("a.txt", "UTF-16")


def test_matrix_market():
    header = "%%MatrixMarket matrix array real general\n% a comment\n3 5"
    np.savetxt("a.mtx", MATRIX.ravel(order="F"), header=header, comments="")
    assert_reads("a.mtx", MATRIX)
