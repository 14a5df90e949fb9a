"""The number types, by gemmcheck's names and by the frameworks'."""

from typing import Any

import ml_dtypes
import numpy as np

NUMPY_TYPES: dict[str, np.dtype[Any]] = {
    "f64": np.dtype(np.float64),
    "f32": np.dtype(np.float32),
    "f16": np.dtype(np.float16),
    "bf16": np.dtype(ml_dtypes.bfloat16),
}
_SHORT_NAMES = {dtype.name: name for name, dtype in NUMPY_TYPES.items()}


def type_name(dtype: Any) -> str:
    """gemmcheck's name for a framework's dtype. Any other type keeps the name that it has."""
    name = str(getattr(dtype, "__name__", None) or getattr(dtype, "name", dtype)).removeprefix("torch.")
    return _SHORT_NAMES.get(name, name)
