/** In the page: runs the cases that numpy/main.py wrote, and tells which of them disagree with NumPy. */
import { arrayKind } from "../../sdk/array/dtype.ts";
import { runProgram } from "./programs.ts";
import { residuals } from "./residuals.ts";

const AsyncFunction = (async () => {}).constructor;
const unpack = ({ dtype, data }) => new (arrayKind(dtype))(Uint8Array.fromBase64(data).buffer);

const helpers = {
  residuals,
  sharesUpTo: (values, marks) => marks.map((mark) => values.filter((value) => value <= mark).length / values.length),
  runProgram,
  typeOf(make) {
    try {
      return make().dtype;
    } catch (error) {
      return error.name;
    }
  },
  digest: async (array) =>
    new Uint8Array(await crypto.subtle.digest("SHA-256", await array.read())).toHex().slice(0, 16),
};

function upload(np, packed) {
  const array = np.array(unpack(packed), packed.shape, { dtype: packed.dtype });
  return packed.slices ? array.slice(...packed.slices).transpose(packed.axes) : array;
}

async function disagreement(np, { code, arrays, values, expected, tolerance, equals }) {
  const given = { np, ...helpers, ...values };
  for (const [name, packed] of Object.entries(arrays)) given[name] = upload(np, packed);
  const result = await new AsyncFunction(...Object.keys(given), `return (${code});`)(...Object.values(given));
  const [found, wanted] = expected ? [result, expected].map(({ dtype, shape }) => [dtype, shape]) : [result, equals];
  if (JSON.stringify(found) !== JSON.stringify(wanted))
    return `gave ${JSON.stringify(found)}, not ${JSON.stringify(wanted)}`;
  if (!expected) return "";
  const [actual, right, allowed] = [await result.read(), unpack(expected), tolerance && unpack(tolerance)];
  if (actual.constructor !== right.constructor || actual.length !== right.length)
    return "read() gave another kind or length";
  const parts = right.length / result.size;
  const isNear = (value, at) =>
    typeof value === "number" && Math.abs(value - actual[at]) <= allowed?.[Math.floor(at / parts)];
  const wrong = [...right.keys()].filter((at) => !Object.is(right[at], actual[at]) && !isNear(right[at], at));
  const show = (value) => (Object.is(value, -0) ? "-0" : value);
  const examples = wrong.slice(0, 6).map((at) => `[${at}] is ${show(actual[at])}, not ${show(right[at])}`);
  return wrong.length > 0 ? `${wrong.length} of ${right.length} are wrong: ${examples.join("; ")}` : "";
}

export async function disagreements(np, cases) {
  const found = [];
  for (const each of cases) {
    const fault = await disagreement(np, each).catch((error) => `${error.stack}\n${error.log ?? ""}`);
    const inputs = Object.entries(each.arrays).map(([name, { dtype, shape }]) => `${name}: ${dtype}[${shape}]`);
    if (fault)
      found.push(`${each.code} with ${inputs.join(", ")} ${JSON.stringify(each.values).slice(0, 200)}: ${fault}`);
  }
  return found;
}
