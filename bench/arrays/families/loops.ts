/** Many short steps, as people write simulations. */
import type { NDArray } from "pagecl/array";
import type { Draw, Inputs, Job } from "../job.ts";
import { alike } from "./inputs.ts";

const STEPS = 50;
const INSIDE = ["1:-1", "1:-1"];

function grid(draw: Draw): Inputs {
  const side = draw.between(129, 256);
  return alike({ shape: [side, side], dtype: "float64" });
}

const neighbours = (u: NDArray): NDArray =>
  u.slice("2:", "1:-1").add(u.slice(":-2", "1:-1")).add(u.slice("1:-1", "2:")).add(u.slice("1:-1", ":-2"));
const NEIGHBOURS = "(u[2:, 1:-1] + u[:-2, 1:-1] + u[1:-1, 2:] + u[1:-1, :-2])";

export const loops: Job[] = [
  {
    name: "heat flow",
    inputs: grid,
    js({ a }) {
      const u = a.copy();
      for (let step = 0; step < STEPS; step++) {
        const inside = u.slice(...INSIDE);
        inside.assign(inside.add(neighbours(u).sub(inside.mul(4)).mul(0.2)));
      }
      return u;
    },
    python: `u = a.copy()
for _ in range(${STEPS}):
    u[1:-1, 1:-1] = u[1:-1, 1:-1] + (${NEIGHBOURS} - u[1:-1, 1:-1] * 4) * 0.2
u`,
    fixed: "loop",
  },
  {
    name: "pressure of a cavity flow",
    inputs: grid,
    js({ a, b }) {
      const u = a.copy();
      for (let step = 0; step < STEPS; step++) {
        u.slice(...INSIDE).assign(
          neighbours(u)
            .mul(0.25)
            .sub(b.slice(...INSIDE).mul(0.01)),
        );
        u.slice(":", -1).assign(u.slice(":", -2));
        u.slice(0).assign(u.slice(1));
        u.slice(":", 0).assign(u.slice(":", 1));
        u.slice(-1).assign(0);
      }
      return u;
    },
    python: `u = a.copy()
for _ in range(${STEPS}):
    u[1:-1, 1:-1] = ${NEIGHBOURS} * 0.25 - b[1:-1, 1:-1] * 0.01
    u[:, -1] = u[:, -2]
    u[0] = u[1]
    u[:, 0] = u[:, 1]
    u[-1] = 0
u`,
    fixed: "loop",
  },
  {
    name: "1,000 dependent steps",
    inputs: (draw) => ({ a: { shape: [draw.between(100, 1000)], dtype: "float64" } }),
    js({ a }) {
      let x = a;
      for (let step = 0; step < 1000; step++) x = x.mul(0.999).add(0.01);
      return x;
    },
    python: "x = a\nfor _ in range(1000):\n    x = x * 0.999 + 0.01\nx",
    fixed: "steps",
  },
];
