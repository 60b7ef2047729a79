"""NumPy or CuPy as the peer: `peer.py MODULE` answers each line of JSON on its input with one on its output."""

import importlib
import json
import math
import sys
import time

xp = importlib.import_module(sys.argv[1])
wait = xp.cuda.Device().synchronize if sys.argv[1] == "cupy" else lambda: None
call = None


def make(which: int, shape: list[int], dtype: str, below: int = 0):
    """As `make` in trials.ts."""
    mixed = (xp.arange(math.prod(shape), dtype="uint32") + xp.uint32(which * 0x10000001)) * xp.uint32(0x9E3779B1)
    stirred = (mixed ^ (mixed >> 15)) * xp.uint32(0x85EBCA6B)
    bits = (stirred ^ (stirred >> 13)) * xp.uint32(0xC2B2AE35)
    return (bits % below if below else (bits >> 8).astype("float32") * 2**-24).astype(dtype).reshape(shape)


def prepare(code: str, inputs: dict, compare: str, sampled: int) -> dict:
    global call
    call = None
    *statements, last = code.split("\n")
    names = {"xp": xp, "generator": xp.random.default_rng(1)}
    names |= {name: make(which, **given) for which, (name, given) in enumerate(inputs.items())}
    exec("\n    ".join(["def call():", *statements, f"return {last}"]), names)
    call = names["call"]
    result = xp.asarray(eval(compare, {**names, "result": call()}))
    values = result.ravel()[xp.arange(sampled) * (result.size - 1) // (sampled - 1)].tolist()
    parts = [part for value in values for part in ((value.real, value.imag) if isinstance(value, complex) else (float(value),))]
    return {"shape": result.shape, "dtype": result.dtype.name, "values": parts}


def least_time(ms: float, calls: int) -> dict:
    """As `leastTime` in trials.ts."""
    times = []
    deadline = time.perf_counter() + ms / 1000
    while len(times) < calls or time.perf_counter() < deadline:
        start = time.perf_counter()
        call()
        wait()
        times.append(time.perf_counter() - start)
    return {"ms": 1000 * min(times)}


for line in sys.stdin:
    request = json.loads(line)
    try:
        answer = prepare(**request) if "code" in request else least_time(**request) if request else {"version": xp.__version__}
    except Exception as error:
        answer = {"error": f"{type(error).__name__}: {error}"}
    print(json.dumps(answer), flush=True)
