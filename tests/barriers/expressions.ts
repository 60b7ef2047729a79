/** Random expressions of `uint`s, each as OpenCL C and as a function that computes the same. */

/** The variables that one work-item sees, by their names in the kernel. */
export type Variables = Record<string, number>;

export interface Expression {
  source: string;
  value(variables: Variables): number;
}

export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed, 0x9e3779b1);
  }

  below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  among<Choice>(choices: Choice[]): Choice {
    return choices[this.below(choices.length)];
  }
}

const ARITHMETIC = {
  "+": (x, y) => x + y,
  "-": (x, y) => x - y,
  "^": (x, y) => x ^ y,
  "*": Math.imul,
};
const COMPARISONS = {
  "<": (x, y) => x < y,
  ">=": (x, y) => x >= y,
  "==": (x, y) => x === y,
  "!=": (x, y) => x !== y,
};
const OPERATORS = { ...ARITHMETIC, ...COMPARISONS, "%": (x, y) => x % y };

export const constant = (number: number): Expression => ({ source: `${number}u`, value: () => number });
export const variable = (name: string): Expression => ({ source: name, value: (variables) => variables[name] });

export function binary(left: Expression, operator: string, right: Expression): Expression {
  return {
    source: `(${left.source} ${operator} ${right.source})`,
    value: (variables) => OPERATORS[operator](left.value(variables), right.value(variables)) >>> 0,
  };
}

export function arithmetic(random: Random, names: string[]): Expression {
  const right = random.below(2) ? variable(random.among(names)) : constant(1 + random.below(9));
  return binary(variable(random.among(names)), random.among(Object.keys(ARITHMETIC)), right);
}

export function numberBelow(random: Random, names: string[], limit: number): Expression {
  return binary(arithmetic(random, names), "%", constant(limit));
}

export function condition(random: Random, names: string[]): Expression {
  const comparison = random.among(Object.keys(COMPARISONS));
  if (random.below(3) === 0) return binary(variable(random.among(names)), comparison, variable(random.among(names)));
  return binary(numberBelow(random, names, 4), comparison, constant(1 + random.below(3)));
}
