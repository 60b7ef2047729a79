import type { Arrays, NDArray } from "pagecl/array";

export async function analyse(np: Arrays, file: Blob, k: number) {
  const { values, names, skipped } = await np.loadtable(file);
  const data = await values.rows(values.isfinite().all({ axis: 1 }));
  const [rows = 0, columns = 0] = data.shape;
  if (rows < k || columns < 2) throw new Error(`The table needs two columns of numbers, and ${k} rows without a gap.`);

  // Each column gets the mean 0 and the spread 1. One that never changes stays 0.
  const spread = data.std({ axis: 0 });
  const x = data
    .sub(data.mean({ axis: 0 }))
    .div(np.where(data.max({ axis: 0 }).equal(data.min({ axis: 0 })), Infinity, spread));

  // The principal components are the right singular vectors.
  const [, s, vh] = np.linalg.svd(x, { fullMatrices: false });
  const points = x.matmul(vh.slice(":2").T);
  const explained = await s.square().div(s.square().sum()).slice(":2").sum().item();

  // k-means starts from rows that lie far apart, and moves each centre to the mean of the rows that are nearest to it.
  const distancesTo = (centres: NDArray<"float64">) => x.slice(":", null).sub(centres).square().sum({ axis: 2 });
  let centres = x.slice(":1");
  for (let i = 1; i < k; i++)
    centres = np.vstack([centres, x.take(distancesTo(centres).min({ axis: 1 }).argmax(), { axis: 0 })]);
  for (let round = 1; ; round++) {
    const labels = distancesTo(centres).argmin({ axis: 1 });
    const members = labels.equal(np.arange(k).slice(":", null)).astype("float64");
    const moved = members.matmul(x).div(members.sum({ axis: 1, keepdims: true }).maximum(1));
    const isSettled = await np.arrayEqual(moved, centres);
    if (isSettled || round === 300) {
      const dropped = (values.shape[0] as number) - rows;
      return {
        points: await points.read(),
        labels: await labels.read(),
        explained,
        isSettled,
        names,
        skipped,
        dropped,
      };
    }
    centres = moved;
  }
}
