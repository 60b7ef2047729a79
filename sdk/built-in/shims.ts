/** The bundler puts these in the place of two built-ins that Node.js 20 lacks. No global is changed. */

function withResolvers<Value>(): PromiseWithResolvers<Value> {
  const parts = {} as PromiseWithResolvers<Value>;
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
}

const report = (error: unknown): void => (globalThis.reportError ?? console.error)(error);

export { report as reportError, withResolvers as "Promise.withResolvers" };
