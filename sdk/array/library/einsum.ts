/** Einstein's summation, as a series of matrix products. */
import { promote } from "../dtype.ts";
import { showShape, sizeOf } from "../layout.ts";
import type { NDArray } from "../ndarray.ts";
import { describe } from "../options.ts";
import { converted, diagonalOf, grouped } from "./kit.ts";

/** An array with a label for each axis. The axes that "..." stands for are labelled -1, -2 and so on from its end. */
interface Term {
  array: NDArray;
  labels: string[];
}

const SUBSCRIPT = /^[a-z]*(\.\.\.)?[a-z]*$/i;

function labelsOf(subscript: string, unnamed: number): string[] {
  const dots = Array.from({ length: unnamed }, (_, index) => `${index - unnamed}`);
  return subscript.split(/(\.\.\.)/).flatMap((part) => (part === "..." ? dots : [...part]));
}

function parse(subscripts: string, arrays: NDArray[]): { terms: Term[]; output: string[] } {
  const refuse = (why: string): never => {
    throw new RangeError(`einsum(${describe(subscripts)}): ${why}`);
  };
  if (typeof subscripts !== "string") refuse('the subscripts come first, as in "ij,jk->ik"');
  const [left = "", right, ...extra] = subscripts.replaceAll(" ", "").split("->");
  const inputs = left.split(",");
  if (extra.length > 0 || ![...inputs, right ?? ""].every((each) => SUBSCRIPT.test(each))) {
    refuse('a subscript has letters, and "..." at most once');
  }
  if (inputs.length !== arrays.length) refuse(`it names ${inputs.length} arrays, and got ${arrays.length}`);
  let mostUnnamed = 0;
  const terms = arrays.map((array, index) => {
    const subscript = inputs[index] as string;
    const unnamed = Math.max(0, array.ndim - subscript.replace("...", "").length);
    const labels = labelsOf(subscript, unnamed);
    if (labels.length !== array.ndim) refuse(`"${subscript}" does not fit shape ${showShape(array.shape)}`);
    mostUnnamed = Math.max(mostUnnamed, unnamed);
    return { array, labels };
  });
  const letters = [...left.replace(/[.,]/g, "")];
  const single = letters.filter((letter) => letters.indexOf(letter) === letters.lastIndexOf(letter));
  if (mostUnnamed > 0 && right?.includes("...") === false) refuse('the result needs "..." too');
  const output = labelsOf(right ?? `...${single.sort().join("")}`, mostUnnamed);
  for (const [index, label] of output.entries()) {
    if (output.indexOf(label) < index) refuse(`the result has "${label}" twice`);
    if (!terms.some(({ labels }) => labels.includes(label))) refuse(`no array has the result's "${label}"`);
  }
  return { terms, output };
}

function lengthsByLabel(terms: Term[]): Map<string, number> {
  const lengths = new Map<string, number>();
  for (const { array, labels } of terms) {
    labels.forEach((label, axis) => {
      const [length, known] = [array.shape[axis] as number, lengths.get(label) ?? 1];
      const mayBroadcast = (known === 1 || length === 1) && labels.indexOf(label) === axis;
      if (length !== known && !mayBroadcast) {
        throw new RangeError(
          `einsum: the axes for "${label.replace(/-.*/, "...")}" have the lengths ${known} and ${length}`,
        );
      }
      if (known === 1) lengths.set(label, length);
    });
  }
  return lengths;
}

/** Takes the diagonal where a label stands twice, and drops the axes of length 1 that are broadcast. */
function withDistinctLabels({ array, labels }: Term, lengths: Map<string, number>): Term {
  const axis2 = labels.findIndex((label, axis) => labels.indexOf(label) < axis);
  if (axis2 < 0) {
    const isWhole = labels.map((label, axis) => array.shape[axis] === lengths.get(label));
    return {
      array: array.slice(...isWhole.map((whole) => (whole ? ":" : 0))),
      labels: labels.filter((_, axis) => isWhole[axis]),
    };
  }
  const label = labels[axis2] as string;
  const axis1 = labels.indexOf(label);
  const rest = labels.toSpliced(axis2, 1).toSpliced(axis1, 1);
  return withDistinctLabels({ array: diagonalOf(array, { axis1, axis2 }), labels: [...rest, label] }, lengths);
}

const axesFor = ({ labels }: Term, wanted: string[]): number[] => wanted.map((label) => labels.indexOf(label));

function summedTo(term: Term, needed: string[]): Term {
  const axis = axesFor(
    term,
    term.labels.filter((label) => !needed.includes(label)),
  );
  if (axis.length === 0) return term;
  const { array } = term;
  const sum = array.dtype === "bool" ? array.any({ axis }) : array.sum({ axis, dtype: array.dtype });
  return { array: sum, labels: term.labels.filter((label) => needed.includes(label)) };
}

function contract(first: Term, second: Term, needed: string[], lengths: Map<string, number>): Term {
  const a = summedTo(first, [...needed, ...second.labels]);
  const b = summedTo(second, [...needed, ...first.labels]);
  const shared = a.labels.filter((label) => b.labels.includes(label));
  const batch = shared.filter((label) => needed.includes(label));
  const summed = shared.filter((label) => !needed.includes(label));
  const [rows, columns] = [a, b].map(({ labels }) => labels.filter((label) => !shared.includes(label))) as [
    string[],
    string[],
  ];
  const left = grouped(a.array, ...[batch, rows, summed].map((group) => axesFor(a, group)));
  const right = grouped(b.array, ...[batch, summed, columns].map((group) => axesFor(b, group)));
  const labels = [...batch, ...rows, ...columns];
  const result = summed.length > 0 ? left.matmul(right) : left.mul(right);
  return { array: result.reshape(labels.map((label) => lengths.get(label) as number)), labels };
}

export function einsum(subscripts: string, arrays: NDArray[]): NDArray {
  const { terms: given, output } = parse(subscripts, arrays);
  const lengths = lengthsByLabel(given);
  const dtype = arrays.map((array) => array.dtype).reduce(promote);
  let terms = given.map(({ array, labels }) => withDistinctLabels({ array: converted(array, dtype), labels }, lengths));
  while (terms.length > 1) {
    const choices = terms.flatMap((first, index) =>
      terms.slice(index + 1).map((second) => {
        const rest = terms.filter((term) => term !== first && term !== second);
        const needed = [...output, ...rest.flatMap(({ labels }) => labels)];
        const kept = [...new Set([...first.labels, ...second.labels])].filter((label) => needed.includes(label));
        return { first, second, rest, needed, size: sizeOf(kept.map((label) => lengths.get(label) as number)) };
      }),
    );
    const { first, second, rest, needed } = choices.reduce((best, choice) => (choice.size < best.size ? choice : best));
    terms = [...rest, contract(first, second, needed, lengths)];
  }
  const result = summedTo(terms[0] as Term, output);
  return result.array.transpose(axesFor(result, output));
}
