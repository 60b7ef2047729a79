/** In the page: runs a program that numpy/programs.py wrote. */
const AsyncFunction = (async () => {}).constructor;

const SOURCE = `typedef struct { int by; } Step;
kernel void add(global uint* to, global const uint* from, Step step) {
  to[get_global_id(0)] += from[get_global_id(0)] + step.by;
}`;

const digest = (values) =>
  values.reduce((sum, value, at) => sum + (((value % 65521) + 65521) % 65521) * ((at % 251) + 1), 0);

export async function runProgram(np, side, lines) {
  const { gpu } = np;
  const bytesInUse = () => np.statistics().bytes - np.statistics().spareBytes;
  const [a, made, reads, wrong] = [[], [], [], []];
  const track = (array) => made[made.push(array) - 1];
  const names = {
    np,
    a,
    side,
    track,
    step: { by: 0 },
    add: (await gpu.build(SOURCE)).kernels.add,
    plain: gpu.buffer(Int32Array, side),
    counting: (start) =>
      np.array(
        Int32Array.from({ length: side * side }, (_, at) => start + at),
        [side, side],
      ),
    replace(place, array, disposes) {
      if (disposes) a[place]?.dispose();
      a[place] = track(array);
    },
    settle: () => gpu.finish().catch(names.settle),
    expect(line, array, expected, mayFail) {
      const check = (values) => digest(values) === expected || wrong.push(`${lines[line]} gave ${values.slice(0, 8)}`);
      reads.push(array.read().then(check, (error) => mayFail || wrong.push(`${lines[line]} threw ${error}`)));
      return reads.at(-1);
    },
  };
  const before = bytesInUse();
  await new AsyncFunction(...Object.keys(names), lines.join(";\n"))(...Object.values(names));
  await Promise.all(reads);
  await names.settle();
  for (const array of made) array.dispose();
  return { wrong, bytesLeft: Math.max(0, bytesInUse() - before) };
}
