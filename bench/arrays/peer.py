"""PyOpenCL and CLBlast as peers: `peer.py DEVICE` answers each line of JSON on its input with one on its output."""

import ctypes
import functools
import json
import math
import sys
import time
from typing import Callable

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
from pyopencl.algorithm import RadixSort
from pyopencl.clrandom import PhiloxGenerator
from pyopencl.tools import ImmediateAllocator, MemoryPool

Operation = Callable[[], cl_array.Array]

device = next(each for platform in cl.get_platforms() for each in platform.get_devices() if each.name.strip() == sys.argv[1])
context = cl.Context([device])
queue = cl.CommandQueue(context)
pool = MemoryPool(ImmediateAllocator(queue))


@functools.cache
def values(count: int, which: int) -> np.ndarray:
    """As `input` in check.ts."""
    mixed = (np.arange(count, dtype=np.uint32) + np.uint32(which * 0x10000001)) * np.uint32(0x9E3779B1)
    return ((mixed ^ (mixed >> 15)) * np.uint32(0x85EBCA6B) >> 8).astype(np.float32) / np.float32(2**24)


def upload(array: np.ndarray) -> cl_array.Array:
    return cl_array.to_device(queue, array, allocator=pool)


def product(n: int, dtype: type) -> Operation:
    """CLBlast's Gemm, with its scratch space made once."""
    library = ctypes.CDLL("libclblast.so.1")
    letter, scalar = ("S", ctypes.c_float) if dtype is np.float32 else ("D", ctypes.c_double)
    a, b, c = (upload(values(n * n, which).astype(dtype)) for which in (0, 1, 1))
    side, zero, scratch_bytes = ctypes.c_size_t(n), ctypes.c_size_t(0), ctypes.c_size_t()
    queue_pointer = ctypes.pointer(ctypes.c_void_p(queue.int_ptr))
    row_major, as_is = 101, 111
    head = (row_major, as_is, as_is, side, side, side)
    getattr(library, f"CLBlast{letter}GemmTempBufferSize")(*head, *(zero, side) * 3, queue_pointer, ctypes.byref(scratch_bytes))
    scratch = pool.allocate(max(1, scratch_bytes.value))
    gemm = getattr(library, f"CLBlast{letter}gemmWithTempBuffer")

    def matrix(array: cl_array.Array) -> tuple:
        return ctypes.c_void_p(array.data.int_ptr), zero, side

    def multiply() -> cl_array.Array:
        status = gemm(*head, scalar(1), *matrix(a), *matrix(b), scalar(0), *matrix(c), queue_pointer, None, ctypes.c_void_p(scratch.int_ptr))
        if status != 0:
            raise RuntimeError(f"CLBlast gave {status}")
        return c

    return multiply


@functools.cache
def sorter() -> RadixSort:
    """It takes integer keys, and floats that are not negative sort as their bits do."""
    return RadixSort(context, "float *x", key_expr="as_uint(x[i])", sort_arg_names=["x"])


def prepare(kind: str, n: int) -> tuple[Operation, Callable[[np.ndarray], bool]]:
    """The operation, and a check of its result."""
    if kind.startswith("product"):
        dtype, tolerance = (np.float32, 1e-4) if kind == "product32" else (np.float64, 1e-12)
        vector = values(n, 2).astype(np.float64)
        expected = values(n * n, 0).reshape(n, n) @ (values(n * n, 1).reshape(n, n) @ vector)
        return product(n, dtype), lambda result: np.allclose(result.reshape(n, n) @ vector, expected, tolerance, 0)
    if kind in ("uniform", "normal"):
        draw = getattr(PhiloxGenerator(context, seed=1), f"fill_{kind}")
        mean, deviation = (0, 1) if kind == "normal" else (0.5, 12**-0.5)

        def generate() -> cl_array.Array:
            result = cl_array.empty(queue, n, np.float32, allocator=pool)
            draw(result)
            return result

        return generate, lambda result: max(abs(result.mean() - mean), abs(result.std() - deviation)) < 6 / n**0.5
    x = values(n, 0)
    a = upload(x)
    if kind == "chain":
        y, z = values(n, 1), values(n, 2)
        b, c = upload(y), upload(z)
        return lambda: abs((a * b - c) * np.float32(2) + a), lambda result: abs(result - abs((x * y - z) * 2 + x)).max() <= 1e-6
    total = x.sum(dtype=np.float64)
    if kind == "sum":
        return lambda: cl_array.sum(a), lambda result: abs(result - total) <= 1e-3 * n
    if kind == "scan":
        return lambda: cl_array.cumsum(a), lambda result: np.allclose(result, x.cumsum(dtype=np.float64), 1e-3, 0)
    return (
        lambda: sorter()(a, queue=queue, allocator=pool)[0][0],
        lambda result: bool(np.all(result[:-1] <= result[1:])) and result.sum(dtype=np.float64) == total,
    )


def measure(request: dict) -> list[float]:
    """As `sample` in page.ts."""
    operation, is_right = prepare(request["kind"], request["size"])
    if not is_right(operation().get()):
        raise RuntimeError("the result is wrong")

    def timed(repeats: int) -> float:
        start = time.perf_counter()
        for _ in range(repeats):
            results = [operation() for _ in range(request["batch"])]
            queue.finish()
            del results
        return (time.perf_counter() - start) * 1000 / repeats

    timed(1)
    repeats = math.ceil(request["sampleMs"] / max(0.1, timed(1)))
    samples: list[float] = []
    start = time.perf_counter()
    while len(samples) < (request["samples"] if (time.perf_counter() - start) * 1000 < request["enoughMs"] else 3):
        samples.append(timed(repeats) / request["batch"])
    return samples


for line in sys.stdin:
    try:
        answer = {"samples": measure(json.loads(line))}
    except Exception as error:
        answer = {"error": f"{type(error).__name__}: {error}"}
    print(json.dumps(answer), flush=True)
