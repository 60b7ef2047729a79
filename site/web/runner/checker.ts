/** A problem's module, loaded. Its own faults are told apart from those of an answer. */
import { compare, generatorTools, type ProblemModule } from "./problem.ts";
import { messageOf, numbersOf, scriptUrl } from "./values.ts";

class ProblemFault extends Error {
  constructor(fault: string) {
    super(`This problem's problem.js ${fault}`);
  }
}

export class Checker {
  private constructor(private readonly module: ProblemModule) {}

  static async load(text: string, needed: (keyof ProblemModule)[] = ["generate", "check"]): Promise<Checker> {
    const module = await import(scriptUrl(text)).catch((error) => {
      throw new ProblemFault(`does not load. ${error}`);
    });
    const missing = needed.filter((name) => typeof module[name] !== "function");
    if (missing.length > 0) throw new ProblemFault(`exports no function named ${missing.join(" or ")}.`);
    return new Checker(module);
  }

  freshInput(small: boolean): object {
    try {
      const input = this.module.generate(generatorTools(crypto.getRandomValues(new Int32Array(4)), small));
      if (typeof input !== "object" || !input || input instanceof Promise) throw new Error("It must return an object.");
      return input;
    } catch (error) {
      throw new ProblemFault(`fails in generate. ${error}`);
    }
  }

  /** What is wrong with an output, if anything. */
  async objection(output: ArrayLike<number>, input: object): Promise<string | undefined> {
    try {
      const verdict = await this.module.check(output, input, compare);
      return verdict === false ? "The problem's check refuses it." : undefined;
    } catch (error) {
      // The language throws these at a mistake in the check's own code.
      if (error instanceof ReferenceError || error instanceof TypeError) {
        throw new ProblemFault(`fails in check. ${error}`);
      }
      return messageOf(error);
    }
  }

  /** Throws unless the check takes the module's own solution, and refuses a wrong one and a stored one. */
  async inspect(): Promise<void> {
    for (const small of [true, false]) {
      const input = this.freshInput(small);
      const right = await this.solution(input);
      const objection = await this.objection(right, input);
      if (objection !== undefined) {
        throw new ProblemFault(`has a check that refuses what its own solve returns. ${objection}`);
      }
      if (small) continue;
      const wrong = Float64Array.from(right, (value) => 2 * Math.abs(value) + 1000);
      if ((await this.objection(wrong, input)) === undefined) {
        throw new ProblemFault("has a check that accepts a wrong result. It must throw.");
      }
      if ((await this.objection(right, this.freshInput(small))) === undefined) {
        throw new ProblemFault("accepts one result for two inputs, so a stored result would pass. Use random().");
      }
    }
  }

  private async solution(input: object): Promise<ArrayLike<number>> {
    try {
      return numbersOf(await this.module.solve(structuredClone(input)));
    } catch (error) {
      throw new ProblemFault(`fails in solve. ${error}`);
    }
  }
}
