/** The bundler puts these in the place of built-ins that Node.js 20 or Safari lacks. No global is changed. */

function withResolvers<Value>(): PromiseWithResolvers<Value> {
  const parts = {} as PromiseWithResolvers<Value>;
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
}

const report = (error: unknown): void => (globalThis.reportError ?? console.error)(error);

/** Compilers that rewrite `using` look for this symbol where there is no `Symbol.dispose`. */
const dispose: symbol = Reflect.get(Symbol, "dispose") ?? Symbol.for("Symbol.dispose");

export { dispose as "Symbol.dispose", report as reportError, withResolvers as "Promise.withResolvers" };
