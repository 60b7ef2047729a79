"""Products, transforms, linear systems and random numbers."""

import numpy as np
from case import eps, wide


def products(cases):
    sizes = [((9, 5), (5, 8)), ((13, 7), (7, 17)), ((2, 1, 8, 4), (3, 4, 8)), ((8, 0), (0, 9)), ((0, 3), (3, 4))]
    if not cases.small:
        sizes += [((1, 1), (1, 1)), ((67, 33), (33, 131)), ((260, 36), (36, 264)), ((70, 9), (9, 3))]
        sizes += [((9, 2001), (2001, 11))]
    for dtype in ("float32", "float64", "int32", "complex64", "float16"):
        vectors = [((5,), (5,)), ((7, 5), (5,)), ((5,), (2, 5, 3))] if dtype == "float32" else []
        for left, right in (sizes if dtype in ("float32", "float64") else sizes[1:2]) + vectors:
            a, b = cases.values(dtype, left), cases.values(dtype, right)
            tolerance = 8 * eps(dtype) * (np.abs(wide(a)) @ np.abs(wide(b))) if eps(dtype) else None
            cases.add("a.matmul(b)", (wide(a) @ wide(b)).astype(dtype), tolerance, a=a, b=b)
    if not cases.small:
        # NVIDIA's own grids hold at most 65,535 groups in their third dimension.
        a, b = cases.values("int32", (66000, 8, 1)), cases.values("int32", (1, 8))
        cases.add("a.matmul(b).sum({ axis: [1, 2] })", (a @ b).sum((1, 2)), a=a, b=b)
    if not cases.small:
        a, b = cases.values("float16", (131, 100)), cases.values("float16", (100, 141))
        cases.add("a.matmul(b)", (wide(a) @ wide(b)).astype("float16"), 0.05, a=a, b=b)
    for left, right in (((40, 12), (12, 36)), ((33, 5), (5,))):
        a, b = cases.values("float64", left), cases.values("float64", right)
        cases.add("a.T.matmul(b.T)", a @ b, 1e-13, a=a.T, b=b.T)
    a, b = cases.values("float32", (9, 5)), cases.values("float32", (5, 8))
    a[2, 4], b[0, 7] = np.inf, np.nan
    cases.add("np.matmul(a, b)", a @ b, 1e-5, strided=True, a=a, b=b)


def transforms(cases):
    def add(code, expected, dtype, **given):
        error = 4 * eps(dtype) * np.log2(expected.size + 2) * np.sqrt(np.mean(np.abs(expected) ** 2))
        cases.add(code, expected.astype(dtype), error, **given)

    lengths = [1, 2, 8, 30, 37] if cases.small else [1, 2, 3, 4, 8, 30, 31, 37, 74, 1000, 1024, 4099, 29791]
    for dtype in ("complex64", "complex128"):
        for length in lengths:
            a = cases.values(dtype, length)
            add("np.fft.fft(a)", np.fft.fft(a.astype("complex128")), dtype, a=a)
    for length in lengths[:5]:
        a = cases.values("complex128", length)
        add("np.fft.ifft(a)", np.fft.ifft(a), "complex128", a=a)
    a = cases.values("float64", (2, 37, 12))
    add("np.fft.fft2(a)", np.fft.fft2(a), "complex128", a=a)
    add("np.fft.ifft2(a, { axes: [0, 2] })", np.fft.ifft2(a, axes=(0, 2)), "complex128", a=a)
    a = cases.values("complex128", 9)
    for n in (5, 16):
        add("np.fft.fft(a, { n })", np.fft.fft(a, n), "complex128", a=a, n=n)
        cases.add("np.fft.fftfreq(n, { d: 0.1 })", np.fft.fftfreq(n, 0.1), n=n)


def systems(cases):
    shapes = [((0, 0), (0,)), ((1, 1), (1,)), ((7, 7), (7, 3)), ((2, 5, 5), (2, 5, 2))]
    for dtype in ("float64", "complex64"):
        for left, right in (shapes if dtype == "float64" else []) + [((9, 9), (9,)) if cases.small else ((131, 131), (131,))]:
            a, b = cases.values(dtype, left), cases.values(dtype, right)
            if a.size > 1:
                a[..., 0, 0] = 0
            x = np.linalg.solve(a.astype(np.result_type(a, "float64")), b)
            error = 8 * eps(dtype) * np.max(np.linalg.cond(a)) * np.abs(x).max() if a.size else 0
            cases.add("np.linalg.solve(a, b)", x.astype(dtype), error, a=a, b=b)
    a, b = cases.values("float64", (300, 3, 3)) + 9 * np.eye(3)[::-1], cases.values("float64", (300, 3, 2))
    cases.add("np.linalg.solve(a, b)", np.linalg.solve(a, b), 1e-13, a=a, b=b)
    a = cases.values("float64", (6, 6))
    cases.add("np.linalg.inv(a)", np.linalg.inv(a), 1e-11, a=a)


def philox(blocks, stream, seed):
    """Philox4x32-10 as its paper defines it. The first block of seed 0 is the paper's known answer."""
    a, b, c, d = (np.zeros(blocks, np.uint64) + np.uint64(word) for word in (0, 0, stream, 0))
    a += np.arange(blocks, dtype=np.uint64)
    low, shift = np.uint64(0xFFFFFFFF), np.uint64(32)
    for turn in range(10):
        keys = [np.uint64((half + turn * step) & 0xFFFFFFFF) for half, step in ((seed, 0x9E3779B9), (seed >> 32, 0xBB67AE85))]
        first, second = a * np.uint64(0xD2511F53), c * np.uint64(0xCD9E8D57)
        a, b, c, d = (second >> shift) ^ b ^ keys[0], second & low, (first >> shift) ^ d ^ keys[1], first & low
    return np.stack([a, b, c, d], 1).astype(np.uint32).ravel()


def random_numbers(cases):
    assert philox(1, 0, 0).tolist() == [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]
    seed = 2**40 + 5
    for size in (0, 1, 77 if cases.small else 20001):
        for dtype, word, precision in (("float32", np.uint32, 24), ("float64", np.uint64, 53)):
            bits = philox(size + 1, 0, seed).view(word)[: size + size % 2]
            uniform = (bits >> word(8 * bits.itemsize - precision)).astype(np.longdouble) / 2**precision
            given = dict(size=size, dtype=dtype, seed=seed)
            cases.add("np.random.uniform(size, { dtype, seed })", uniform[:size].astype(dtype), **given)
            turns = uniform[1::2] - 0.5 + (bits[1::2] & word(3))
            pairs = np.sqrt(-2 * np.log(1 - uniform[::2])) * np.exp(1j * turns * np.arccos(np.longdouble(0)))
            normal = np.stack([pairs.real, pairs.imag], 1).ravel()[:size]
            cases.add("np.random.normal(size, { dtype, seed })", normal.astype(dtype), 4 * eps(dtype) * np.abs(normal) + 1e-17, **given)
    words = philox(50, 2, 9).view(np.uint64).reshape(-1, 2).tolist()
    for low, high in ((-3, 4), (-(2**63), 2**63), (0, 3 * 2**61)):
        expected = np.array([low + ((upper << 64 | lower) * (high - low) >> 128) for upper, lower in words], "int64")
        cases.add(f"np.random.seed(9), np.random.integers(1), np.random.integers(50, {{ low: {low}n, high: {high}n }})", expected)
    # The last bits are no concern of NumPy's, but they are the same on every device. These are PoCL 3.1's.
    for dtype, digest in (("float32", "cc48f9b3a91adde9"), ("float64", "09f320509d179bc2")):
        cases.add("await digest(np.random.normal(2001, { dtype, seed: 1, loc: 0.1, scale: 3 }))", digest, dtype=dtype)


GROUPS = {"products": products, "transforms": transforms, "systems": systems, "random": random_numbers}
