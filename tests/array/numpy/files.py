"""Files that NumPy has written, and the text that it prints."""

import base64
import io

import numpy as np
from case import DTYPES


def written(write, *arrays, **options):
    file = io.BytesIO()
    write(file, *arrays, **options)
    return base64.b64encode(file.getvalue()).decode()


def files(cases):
    for dtype in DTYPES:
        a = cases.values(dtype, cases.shape(), 0.2)
        cases.add("await np.load(Uint8Array.fromBase64(file))", a, file=written(np.save, a))
        cases.add("await np.load(await np.save(a))", a, a=a)
    for dtype in ("float64", "complex64"):
        a = cases.values(dtype, (3, 4, 5))
        swapped = np.asfortranarray(a.astype(a.dtype.newbyteorder(">")))
        cases.add("await np.load(Uint8Array.fromBase64(file))", a, file=written(np.save, swapped))
    a, k = cases.values("float64", (5, 3), 0.3), cases.values("int64", (5, 3), 0.3)
    for write, name in ((np.savez, "savez"), (np.savez_compressed, "savezCompressed")):
        cases.add("(await np.load(new Blob([Uint8Array.fromBase64(file)]))).größe", k, file=written(write, a, größe=k))
        cases.add(f"(await np.load(await np.{name}({{ a, k }}))).a", a, a=a, k=k)
    for delimiter in (" ", ",", "\t"):
        cases.add("await np.loadtxt(atob(file))", a, file=written(np.savetxt, a, delimiter=delimiter, header="made by NumPy, twice"))
    cases.add("await np.loadtxt(atob(file), { usecols: 1, skiprows: 2 })", a[2:, 1], file=written(np.savetxt, a))
    for each in (a, k, cases.values("float32", (5, 3), 0.3)):
        cases.add("await np.loadtxt(await np.savetxt(a, { header: ['x', 'y, z', 'w'] }), { dtype: a.dtype })", each, a=each)


def printing(cases):
    def add(a, options="{}", **python):
        cases.add(f"await np.array2string(a, {options})", np.array2string(a, **python), a=a)

    for dtype in DTYPES:
        for special in (0, 0.3):
            add(cases.values(dtype, cases.shape(cases.pick((1, 2, 3)), (1, 2, 3, 9)), special))
    for values in ([1, 2.5, -300], [0.1, 1e-5], [1e10, 1], [np.nan, -np.inf], [0, 0], [1e-100, 1 / 3], [], 2.5, [0.999999999, 10]):
        add(np.array(values, float))
    add(np.array(True))
    add(np.arange(3000).reshape(3, 10, 100))
    add(cases.values("float64", (40, 40)), "{ precision: 3, separator: ', ', maxLineWidth: 30 }", precision=3, separator=", ", max_line_width=30)
    add(np.array([1e-9, 0.125, 0.375, 2.5]), "{ precision: 2, suppressSmall: true }", precision=2, suppress_small=True)


GROUPS = {"files": files, "printing": printing}
