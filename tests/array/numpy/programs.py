"""Random programs that mix views, updates, disposals, refused launches, plain buffers and work that is not awaited."""

import json

import numpy as np

VIEWS = {"": (), "1": (1,), "-1": (-1,), ":,0": (slice(None), 0), ":,2": (slice(None), 2), "::-1": (slice(None, None, -1),)}
LINES = [name for name in VIEWS if name not in ("", "::-1")]


def digest(array):
    flat = array.ravel().astype(np.int64) % 65521
    return int((flat * (np.arange(flat.size) % 251 + 1)).sum())


class Program:
    """Runs each statement in NumPy as it writes it in JavaScript. tests/array/programs.ts has the names that it uses."""

    def __init__(self, cases, side):
        self.cases, self.side, self.lines = cases, side, []
        self.values = [None] * 5
        # These arrays depend on a launch that did not run, which has left their values in NumPy alone.
        self.spoiled = set()
        self.untold = False
        self.plain = np.zeros(side, np.int32)
        for place in range(5):
            self.fresh(place, 0, 0)

    def view(self, place, name):
        indices = [part if ":" in part else int(part) for part in name.split(",") if part]
        return f"a[{place}].slice(...{json.dumps(indices)})", self.values[place][VIEWS[name]]

    def depend(self, place, *sources):
        spoiled = self.spoiled & set(sources)
        self.spoiled = self.spoiled | {place} if spoiled else self.spoiled - {place}

    def replace(self, place, code, value, *sources):
        self.lines.append(f"replace({place}, {code}, {self.cases.pick(('true', 'false'))})")
        self.values[place] = value.astype(np.int32)
        self.depend(place, *sources)

    def wait(self):
        return self.cases.pick(("", "", "await "))

    def fresh(self, place, *_):
        start = len(self.lines)
        self.replace(place, f"counting({start})", start + np.arange(self.side**2).reshape(self.side, -1))

    def combine(self, place, x, y):
        k = self.cases.pick((2, 3))
        value = self.values[x] * k + self.values[y].T
        self.replace(place, f"track(a[{x}].mul({k})).add(a[{y}].T)", value, x, y)

    def twice(self, place, x, y):
        both = f"track(a[{x}].add(a[{y}]))"
        self.replace(place, f"{both}.mul({both})", (self.values[x] + self.values[y]) ** 2, x, y)

    def scan(self, place, x, _):
        self.replace(place, f"a[{x}].cumsum({{ axis: 1, dtype: 'int32' }})", self.values[x].cumsum(1), x)

    def assign(self, place, x, _):
        names = LINES if self.cases.random.random() < 0.8 else ("", "::-1")
        x = self.cases.pick((place, x))
        (target, into), (source, value) = self.view(place, self.cases.pick(names)), self.view(x, self.cases.pick(names))
        k = self.cases.pick((0, 5))
        self.lines.append(f"{target}.assign({f'track({source}.add({k}))' if k else source})")
        into[...] = value + k
        self.depend(place, place, x)

    def scatter(self, place, x, _):
        rows = self.cases.random.integers(0, 3, 4).tolist()
        source, value = self.view(x, "1")
        self.lines.append(f"np.addAt(a[{place}], {rows}, {source})")
        np.add.at(self.values[place], rows, value.copy())
        self.depend(place, place, x)

    def launch(self, place, x, _):
        (target, into), (source, value) = self.view(place, self.cases.pick(LINES)), self.view(x, self.cases.pick(LINES))
        self.lines.append(f"step.by = {len(self.lines)}, {self.wait()}np.launch(add, side, {target}, {source}, step)")
        into += value + np.int32(len(self.lines) - 1)
        self.depend(place, place, x)

    def refuse(self, place, *_):
        self.lines.append(f"np.launch(add, {{ global: 3, local: 2 }}, a[{place}], plain, step)")
        self.spoiled.add(place)
        self.untold = True

    def spoil_plain(self, place, *_):
        self.lines.append("add({ global: 3, local: 2 }, plain, plain, step)")
        self.lines.append(f"np.launch(add, side, a[{place}], plain, step)")
        self.spoiled.add(place)
        self.settle()

    def settle(self, *_):
        self.lines.append("await settle()")
        self.untold = False

    def from_plain(self, place, *_):
        target, into = self.view(place, "1")
        self.plain[:] = len(self.lines)
        self.lines.append(f"plain.fill({len(self.lines)}), np.launch(add, side, {target}, plain, {{ by: 0 }})")
        into += self.plain

    def to_plain(self, place, *_):
        if place not in self.spoiled:
            source, value = self.view(place, ":,0")
            self.lines.append(f"np.launch(add, side, plain, {source}, {{ by: 1 }}), add(side, plain, plain, {{ by: 0 }})")
            self.plain[:] = 2 * (self.plain + value + 1)
            self.expect("plain", self.plain, self.untold)

    def read(self, place, *_):
        self.expect(*self.view(place, self.cases.pick(list(VIEWS))), self.untold or place in self.spoiled)

    def expect(self, code, value, may_fail):
        self.lines.append(f"{self.wait()}expect({len(self.lines)}, {code}, {digest(value)}, {json.dumps(may_fail)})")


def programs(cases):
    # From 256 × 256 on, the engine takes more trouble to change an array in place.
    for side in (4, 4) if cases.small else (4, 4, 256, 256):
        program = Program(cases, side)
        common = [program.fresh, program.combine, program.twice, program.scan, program.scatter, program.launch]
        common += [program.from_plain, program.to_plain, program.settle] + 3 * [program.assign, program.read]
        for _ in range(300):
            cases.pick(4 * common + [program.refuse, program.spoil_plain])(*cases.random.integers(0, 5, 3).tolist())
        cases.add("await runProgram(np, side, lines)", {"wrong": [], "bytesLeft": 0}, side=side, lines=program.lines)


GROUPS = {"programs": programs}
