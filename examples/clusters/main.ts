import { arrays } from "pagecl/array";
import { byId, formatCount, numberIn, onFiles } from "../frame/dom.ts";
import { example } from "../frame/frame.ts";
import { analyse } from "./analyse.ts";
import { plot } from "./plot.ts";
import { sampleTable } from "./sample.ts";

let table = sampleTable();

const clusters = example(
  async (gpu) => {
    const np = arrays(gpu);
    return async () => {
      const { name } = table;
      const { points, labels, explained, isSettled, names, skipped, dropped } = await analyse(np, table, numberIn("k"));
      const sizes = plot(byId<HTMLCanvasElement>("plot"), points, labels);
      const sentences = [
        `${name} has ${formatCount(labels.length)} rows of ${names.length} numbers, in clusters of ${sizes.join(", ")}.`,
        `The plot shows ${(100 * explained).toFixed(0)}% of their variance.`,
        skipped.length > 0 && `Columns without numbers were left out: ${skipped.join(", ")}.`,
        dropped > 0 && `Rows with gaps were left out: ${formatCount(dropped)}.`,
        !isSettled && "The centres were still moving when k-means stopped.",
      ];
      return { ok: isSettled, message: sentences.filter(Boolean).join(" ") };
    };
  },
  undefined,
  { usesDoubles: true },
);

onFiles("table", ([file]) => {
  table = file ?? table;
  clusters.request("run");
});
