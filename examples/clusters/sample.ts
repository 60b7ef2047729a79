const FRUITS = {
  plum: [45, 42, 60, 12, 3.4],
  lemon: [80, 55, 105, 3, 2.3],
  apple: [70, 76, 175, 11, 3.6],
};

/** Made-up measurements of 600 fruits, each within a fifth of its kind's. They are the same at each visit. */
export function sampleTable(): File {
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const vary = (value: number) => (value * (1 + (random() - random()) / 5)).toFixed(1);
  const rows = Object.entries(FRUITS).flatMap(([kind, usual]) =>
    Array.from({ length: 200 }, () => [kind, ...usual.map(vary)]),
  );
  return new File([["kind,length,width,mass,sugar,pH", ...rows].join("\n")], "fruits.csv");
}
