/** Milliseconds for one run of `work`, out of `repeats` in a row. */
export async function timeEach(repeats: number, work: () => unknown): Promise<number> {
  const start = performance.now();
  for (let i = 0; i < repeats; i++) await work();
  return (performance.now() - start) / repeats;
}
