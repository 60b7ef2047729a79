/** In the page: judges decompositions in plain JavaScript. Each judge gives the list of what is wrong. */

/** LAPACK's own tests allow this many times the order times ε. */
const ALLOWED = 30;

const matrixOf = (rows, columns, at) => ({
  rows,
  columns,
  cells: Array.from({ length: rows * columns }, (_, index) => at(Math.floor(index / columns), index % columns)),
});
const cell = (matrix, i, j) => matrix.cells[i * matrix.columns + j];
const conj = ([re, im]) => [re, -im];
const adjoint = (a) => matrixOf(a.columns, a.rows, (i, j) => conj(cell(a, j, i)));
const identity = (n) => matrixOf(n, n, (i, j) => [Number(i === j), 0]);
const diagonal = (values, rows, columns) => matrixOf(rows, columns, (i, j) => (i === j ? values.cells[i] : [0, 0]));
const largest = ({ cells }) => cells.reduce((most, [re, im]) => Math.max(most, Math.hypot(re, im)), 0);
const norm = ({ cells }) => cells.reduce((size, [re, im]) => Math.hypot(size, re, im), 0);
const minus = (a, b) => matrixOf(a.rows, a.columns, (i, j) => cell(a, i, j).map((part, k) => part - cell(b, i, j)[k]));
const triangle = (a, keeps) => matrixOf(a.rows, a.columns, (i, j) => (keeps(i, j) ? cell(a, i, j) : [0, 0]));
const hermitian = (a) =>
  matrixOf(a.rows, a.rows, (i, j) => (i > j ? cell(a, i, j) : i < j ? conj(cell(a, j, i)) : [cell(a, i, i)[0], 0]));

function times(a, b) {
  return matrixOf(a.rows, b.columns, (i, j) => {
    let [re, im] = [0, 0];
    for (let k = 0; k < a.columns; k++) {
      const [x, y] = [cell(a, i, k), cell(b, k, j)];
      re += x[0] * y[0] - x[1] * y[1];
      im += x[0] * y[1] + x[1] * y[0];
    }
    return [re, im];
  });
}

/** The matrices of a stack. An array with one axis fewer than `like` gives rows. */
async function stackOf(array, like) {
  const values = await array.read();
  const [rows, columns] = array.ndim < like.ndim ? [1, array.shape.at(-1)] : array.shape.slice(-2);
  const isComplex = array.dtype.startsWith("complex");
  const at = (index) => (isComplex ? [values[2 * index], values[2 * index + 1]] : [values[index], 0]);
  const count = like.shape.slice(0, -2).reduce((a, b) => a * b, 1);
  return Array.from({ length: count }, (_, batch) =>
    matrixOf(rows, columns, (i, j) => at((batch * rows + i) * columns + j)),
  );
}

/** `measure` gives pairs of matrices that should be equal, with the size that their difference is measured by. */
const judge =
  (measure) =>
  async (a, results, numpyValues = []) => {
    const stacks = await Promise.all([a, ...[results].flat()].map((array) => stackOf(array, a)));
    const unit = Math.max(...a.shape.slice(-2)) * (/32|x64/.test(a.dtype) ? 2 ** -23 : 2 ** -52);
    const count = numpyValues.length / stacks[0].length;
    return stacks[0].flatMap((_, batch) => {
      const expected = matrixOf(1, count, (_, j) => [numpyValues[batch * count + j], 0]);
      const pairs = measure(...stacks.map((stack) => stack[batch]), expected);
      return Object.entries(pairs).flatMap(([name, [found, wanted, size]]) => {
        if (found.rows !== wanted.rows || found.columns !== wanted.columns) return [`${name} has another shape`];
        const error = norm(minus(found, wanted));
        return error <= ALLOWED * unit * size ? [] : [`${name} is off by ${error / unit / size} nε`];
      });
    });
  };
const orthogonality = (q) => [times(adjoint(q), q), identity(q.columns), 1];

export const residuals = {
  cholesky: judge((a, l) => ({
    product: [times(l, adjoint(l)), hermitian(a), largest(hermitian(a))],
    triangle: [l, triangle(l, (i, j) => i >= j), 0],
  })),
  qr: judge((a, q, r) => ({
    product: [times(q, r), a, norm(a)],
    orthogonality: orthogonality(q),
    triangle: [r, triangle(r, (i, j) => i <= j), 0],
  })),
  eigh: judge((a, values, v, expected) => ({
    product: [times(hermitian(a), v), times(v, diagonal(values, a.rows, a.rows)), norm(hermitian(a))],
    orthogonality: orthogonality(v),
    values: [values, expected, largest(expected)],
  })),
  svd: judge((a, u, values, vh, expected) => ({
    product: [times(times(u, diagonal(values, u.columns, vh.rows)), vh), a, norm(a)],
    "the orthogonality of u": orthogonality(u),
    "the orthogonality of v": orthogonality(adjoint(vh)),
    values: [values, expected, largest(expected)],
  })),
  eig: judge((a, values, v) => ({
    product: [times(a, v), times(v, diagonal(values, a.rows, a.rows)), norm(a)],
    lengths: [triangle(times(adjoint(v), v), (i, j) => i === j), identity(a.rows), 1],
  })),
};
