/**
 * Legal kernels with barriers, and their results. A seed always gives the same kernel.
 *
 * A barrier stands only under conditions that are the same for a whole work-group, and one parts every write of local
 * memory from the reads before and after it. So there is no race, and running the items in lockstep gives the result.
 */
import { arithmetic, binary, condition, constant, numberBelow, Random, variable } from "./expressions.ts";
import {
  BARRIER,
  block,
  branch,
  jump,
  loop,
  mixInto,
  output,
  readShared,
  type Statement,
  writeShared,
} from "./statements.ts";

export interface GeneratedKernel {
  name: string;
  /** The kernel's parameters are a zeroed buffer as long as a result, and then a run's `scalars`. */
  source: string;
  global: number[];
  local: number[];
  runs: { scalars: number[]; expected: Uint32Array }[];
}

/** Work-groups have at most 32 items, which every tested driver allows. */
const GROUP_SHAPES = [
  [32, 1],
  [16, 1],
  [7, 1],
  [8, 4],
  [2, 3],
];
const GROUPS = 3;
const RUNS = 4;
const DEEPEST = 3;
const PRIVATE = ["a", "b", "c"];
const IN_RANGE = binary(variable("i"), "<", variable("n"));

interface Scope {
  /** The variables that are the same for the whole work-group. */
  uniform: string[];
  depth: number;
  inLoop: boolean;
}

class Writer {
  /** The kinds of access to local memory that may have happened since the last barrier. */
  private unfenced = new Set(["write"]);

  constructor(
    private readonly random: Random,
    private readonly size: number,
  ) {}

  kernel(): Statement {
    const scope = { uniform: ["n", "p", "q", "g", "u"], depth: 0, inLoop: false };
    const body = [this.statements(scope), this.access("read", scope), this.statements(scope)];
    // After the last barrier, work-items may return one by one.
    const leave = this.random.below(3) === 0 ? [branch(this.itemCondition(scope), jump("return"))] : [];
    const results = block(PRIVATE.map((name) => output(variable(name))));
    return block([...body, ...leave, this.random.below(2) ? branch(IN_RANGE, results) : results]);
  }

  private names(scope: Scope): string[] {
    return [...PRIVATE, ...PRIVATE, "l", "i", ...scope.uniform];
  }

  private itemCondition(scope: Scope) {
    const usual = [IN_RANGE, binary(variable("l"), "==", constant(0))];
    return this.random.among([...usual, condition(this.random, ["l", "i"]), condition(this.random, this.names(scope))]);
  }

  private statements(scope: Scope): Statement {
    return block(Array.from({ length: 1 + this.random.below(3) }, () => this.statement(scope)));
  }

  private statement(scope: Scope): Statement {
    const flat = [
      () => this.divergent(scope),
      () => this.access("read", scope),
      () => this.access("write", scope),
      () => block([this.access("write", scope), this.access("read", scope)]),
      () => this.broadcast(scope),
      () => this.earlyExit(scope),
    ];
    const nested = [() => this.uniformBranch(scope), () => this.uniformLoop(scope)];
    const weight = Math.min(2, DEEPEST - scope.depth);
    return this.random.among([...flat, ...Array(weight).fill(nested).flat()])();
  }

  /** Work in which the items go their own ways, and so meet no barrier. */
  private divergent(scope: Scope): Statement {
    const value = () => arithmetic(this.random, this.names(scope));
    const step = () => (this.random.below(3) ? mixInto(this.random.among(PRIVATE), value()) : output(value()));
    return this.random.among([
      step,
      () => branch(this.itemCondition(scope), step()),
      () => branch(this.itemCondition(scope), step(), step()),
      () => loop("turn", numberBelow(this.random, this.names(scope), 4), step()),
    ])();
  }

  /** Puts a barrier before an access to local memory if that could otherwise race. */
  private fenced(kind: "read" | "write", access: Statement): Statement {
    const races = this.unfenced.has(kind === "read" ? "write" : "read");
    this.unfenced = new Set([kind]);
    return races ? block([BARRIER, access]) : access;
  }

  private access(kind: "read" | "write", scope: Scope): Statement {
    const access =
      kind === "read"
        ? readShared(this.random.among(PRIVATE), numberBelow(this.random, this.names(scope), this.size))
        : writeShared(arithmetic(this.random, this.names(scope)));
    const whole = this.fenced(kind, this.random.below(3) ? access : branch(this.itemCondition(scope), access));
    if (this.random.below(3)) return whole;
    this.unfenced = new Set();
    return block([whole, BARRIER]);
  }

  /** Every item reads the same element, so `u` stays uniform in a way that a compiler can hardly see. */
  private broadcast(scope: Scope): Statement {
    return this.fenced("read", readShared("u", numberBelow(this.random, scope.uniform, this.size)));
  }

  private earlyExit(scope: Scope): Statement {
    const kind = scope.inLoop ? this.random.among(["break", "continue", "return"] as const) : "return";
    const rarely = binary(numberBelow(this.random, scope.uniform, 5), "==", constant(1));
    return branch(rarely, block([output(variable(this.random.among(PRIVATE))), jump(kind)]));
  }

  private uniformBranch(scope: Scope): Statement {
    const inner = { ...scope, depth: scope.depth + 1 };
    const before = this.unfenced;
    const taken = this.statements(inner);
    const afterTaken = this.unfenced;
    this.unfenced = before;
    const other = this.random.below(2) ? this.statements(inner) : undefined;
    this.unfenced = new Set([...afterTaken, ...this.unfenced]);
    return branch(condition(this.random, scope.uniform), taken, other);
  }

  private uniformLoop(scope: Scope): Statement {
    const counter = `k${scope.depth}`;
    const limit = this.random.below(3)
      ? numberBelow(this.random, scope.uniform, 5)
      : constant(2 + this.random.below(3));
    // The start and the end of a loop can be reached from anywhere in its body.
    this.unfenced = new Set(["read", "write"]);
    const body = this.statements({ uniform: [...scope.uniform, counter], depth: scope.depth + 1, inLoop: true });
    this.unfenced = new Set(["read", "write"]);
    return loop(counter, limit, body);
  }
}

function model(body: Statement, size: number, [n, p, q]: number[]): Uint32Array {
  const out = new Uint32Array(GROUPS * size);
  for (let g = 0; g < GROUPS; g++) {
    const shared = Uint32Array.from({ length: size }, (_, l) => g * size + l);
    const items = Array.from(shared, (i, l) => ({ n, p, q, g, l, i, a: i, b: l + p, c: 1, u: q }));
    body.run(items, { shared, out }, new Map());
  }
  return out;
}

export function generateKernel(seed: number): GeneratedKernel {
  const random = new Random(seed);
  const [width, height] = random.among(GROUP_SHAPES);
  const size = width * height;
  const body = new Writer(random, size).kernel();
  const name = `seed${seed}`;
  const source = `kernel void ${name}(global uint* out, uint n, uint p, uint q) {
  local uint shared[${size}];
  const uint g = get_group_id(0), l = get_local_id(1) * ${width} + get_local_id(0), i = g * ${size} + l;
  uint a = i, b = l + p, c = 1, u = q;
  shared[l] = i;
  ${body.lines.join("\n  ")}
}
`;
  const runs = Array.from({ length: RUNS }, () => {
    const scalars = [1 + random.below(GROUPS * size), random.below(8), random.below(8)];
    return { scalars, expected: model(body, size, scalars) };
  });
  return { name, source, global: [GROUPS * width, height], local: [width, height], runs };
}
