import { readFileSync } from "node:fs";
import { decode, encode } from "fast-png";
import { describe, expect, test } from "vitest";
import { BROWSERS } from "../../../tools/browser/launch.ts";
import { chromiumOnly, eventually } from "../harness/rig.ts";
import { useGallery } from "./gallery.ts";

const source = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

describe.each(BROWSERS)("%s", (browser) => {
  const openExample = useGallery({ browser, firstRun: true });

  /** Starts from the sample, with no project stored. */
  async function open() {
    const driver = await openExample("");
    const { page, verdict } = driver;
    await page.evaluate(
      () => new Promise((done) => Object.assign(indexedDB.deleteDatabase("pagecl-playground"), { onsuccess: done })),
    );
    await page.goto(`${page.url()}playground/`);
    await verdict();
    return playground(driver);
  }

  function playground(driver) {
    const { page, after, fill, drop } = driver;
    return {
      ...driver,
      typed: (name) => page.$eval(`[name='${name}']`, ({ value }) => value),
      run: (button = "#run") => after(() => page.$eval(button, (found) => found.click())),
      add: (files) => after(() => drop(files)),
      choose: (kernel) => after(() => page.select("#kernel", kernel)),
      async set(fields) {
        for (const [name, text] of Object.entries(fields))
          await fill(name.startsWith("#") ? name : `[name='${name}']`, text);
      },
    };
  }

  test("several files and their fields survive a reload, and travel by a link or a file that runs nothing", async () => {
    const { add, run, set, saved, text, after, verdict, typed, page } = await open();
    const files = {
      "gain.h": "#define GAIN 3\n",
      "scale.cl": source("scale.cl"),
      "in.csv": "name;x\na;1,5\nb;2\nc;-4\n",
    };
    expect(await add(files)).toMatch(/^✓ Built/);
    await set({ "#global": "3", "x Starts as": "in.csv", "x Expect": "3 * x[i]" });
    const RIGHT = /^✓ Ran a range of 3, and got the 3 expected values/;
    expect(await run()).toMatch(RIGHT);
    await page.reload();
    expect([await verdict(), await text("#tabs")]).toEqual([expect.stringMatching(/^✓ Built/), "gain.hscale.cl"]);
    expect(await run()).toMatch(RIGHT);

    const exported = await saved("Export");
    await page.click("#share");
    await page.waitForSelector("#link-row:not([hidden])");
    const link = await page.$eval("#link", ({ value }) => value);
    await page.goto(new URL("..", link).href);
    await page.goto(link);
    expect(await verdict()).toContain("nothing of it has run");
    await page.reload();
    expect(await verdict()).toContain("nothing of it has run");
    expect(await typed("x Expect")).toBe("3 * x[i]");
    expect(await page.evaluate("cl.lane.reason")).toBe("no session has started");
    expect(await run()).toMatch(RIGHT);
    expect(await text("[data-buffer=x] .values")).toBe("4.5, 6, -12");

    expect(await add({ "scale.playground.json": exported })).toContain("nothing of it has run");
    expect(await run()).toMatch(RIGHT);
    expect(await page.$$("#projects option")).toHaveLength(3);
    expect(await after(() => page.evaluate((link) => location.assign(link.slice(0, -40)), link))).toContain(
      "cut short",
    );
    await page.goto(new URL("..", link).href);
    await page.goto(link.slice(0, -40));
    await eventually(async () => expect(await typed("x Expect")).toBe("3 * x[i]"));
    await eventually(async () => expect(await text("#status")).toContain("cut short"));
  });

  test("Run pressed twice on an endless kernel is one run, which the toolbar's Stop ends until Run is pressed", async () => {
    const { add, choose, run, after, text, page } = await open();
    await add({ "mixed.cl": source("mixed.cl") });
    await choose("endless");
    await page.click("#run", { count: 2 });
    await eventually(async () => expect(await text("#status")).toBe("Running…"));
    expect(await after(() => openExample.stopFromToolbar(page))).toBe("Stopped.");
    expect(await page.evaluate("document.querySelector('#stop').disabled")).toBe(true);
    await page.click("#run");
    await eventually(async () => expect(await text("#status")).toBe("Running…"));
    expect(await run("#stop")).toBe("Stopped.");
    await choose("mixed");
    expect(await run()).toMatch(/^✓ Ran/);
  });

  test("two tabs on one project follow each other, and one that has missed a change keeps both versions", async () => {
    const first = await open();
    await first.add({ "one.cl": "kernel void one(global int* x) { x[0] = 1; }" });
    const second = playground(await openExample("playground/"));
    await second.verdict();
    await first.page.bringToFront();
    await first.page.click(".cm-line");
    await first.page.keyboard.press("End");
    await first.page.keyboard.type("// typed");
    await eventually(async () => expect(await second.text(".cm-content")).toContain("// typed"));
    await second.set({ "x Starts as": "7" });
    await eventually(async () => expect(await first.typed("x Starts as")).toBe("7"));
    await first.page.reload();
    await first.verdict();
    expect([await first.text(".cm-content"), await first.typed("x Starts as")]).toEqual([
      expect.stringContaining("// typed"),
      "7",
    ]);

    // A frozen tab would not hear of this change either.
    await first.page.evaluate("void (BroadcastChannel.prototype.postMessage = () => {})");
    await first.add({ "one.cl": "kernel void one(global int* x) { x[0] = 2; }" });
    await second.set({ "x Starts as": "8" });
    await eventually(async () => expect(await second.text("#notice")).toContain("Both versions are kept"));
    for (const [tab, values] of [
      [first, /^2, 7/],
      [second, /^1, 8/],
    ]) {
      await tab.page.bringToFront();
      await tab.page.reload();
      await tab.verdict();
      await tab.run();
      expect(await tab.text(".values")).toMatch(values);
    }
  });

  test("a picture's colours are exact where it is partly transparent, on the way in and out", async () => {
    const { add, run, set, saved, text } = await open();
    const data = Uint8Array.of(201, 37, 99, 3, 10, 20, 30, 0);
    const opaque = encode({ width: 2, height: 1, channels: 3, data: Uint8Array.of(1, 2, 3, 4, 5, 6) });
    await add({
      "pictures.cl": source("pictures.cl"),
      "a.png": encode({ width: 2, height: 1, data }),
      "b.png": opaque,
    });
    await set({ "#global": "2, 1", "from RGBA bytes start as": "a.png", "to RGBA bytes start as": "b.png" });
    await run();
    expect(decode(await saved("Save PNG", "[data-buffer=from]")).data).toEqual(data);
    await set({ "from RGBA bytes start as": "b.png" });
    await run();
    expect(await text("[data-buffer=from] .values")).toBe("(1, 2, 3, 255), (4, 5, 6, 255)");
  });

  chromiumOnly(browser, "these cases are slow and use nothing that differs between browsers", () => {
    test("it shows how it read a table, asks where it cannot tell, and keeps the answer until the file changes", async () => {
      const { add, run, set, rows, text, verdict, page } = await open();
      const shows = (cells) => eventually(async () => expect((await rows("data")).join()).toBe(cells));
      await add({ "in.txt": "0\n5\n6\n" });
      await set({ "#global": "2", "x Starts as": "in.txt", "y Expect": "" });
      expect(await run()).toContain('Line 1, "0", is either the header or data');
      await page.click("[name='header true']");
      await shows("column 1,5,6");
      await page.reload();
      await verdict();
      await run();
      expect(await text("[data-buffer=x] .values")).toBe("5, 6");
      await page.click("[name='header false']");
      await shows("column 1,0,5,6");
      await add({ "in.txt": "0\n7\n8\n" });
      expect(await run()).toContain("can be read in two ways");
    });

    test("a change takes the tick away, and Run replaces an endless kernel that has been mended", async () => {
      const { add, run, set, text, page } = await open();
      await set({ "a Value": "3" });
      expect(await text("#status")).toBe("Changed since the last run. Press Run.");
      await add({ "spin.cl": "kernel void spin(global volatile int* x) { while (x[0] == 0); }" });
      await page.click("#run");
      await eventually(async () => expect(await text("#status")).toBe("Running…"));
      await page.click(".cm-line");
      await page.keyboard.press("Home");
      await page.keyboard.type("#define while if\n");
      await run();
      await eventually(async () => expect(await text("#status")).toMatch(/^✓ Ran/));
    });

    test("it shows buffers and printf, and tells a wrong value, within a tolerance, from a bad field", async () => {
      const { verdict, run, set, text } = await open();
      expect(await verdict()).toMatch(/^✓ Ran a range of 16, and got the 4 expected values. Kernel/);
      expect(await text("#printed")).toContain("work-item 2 wrote 105.0");
      expect(await text("#outputs")).toContain("100, 102.5, 105");
      await set({ "a Value": "3" });
      expect(await run()).toContain("✗ y[1] is 103, not 102.5. 3 of 4 are outside");
      await set({ "y Tolerance": "1" });
      expect(await run()).toContain("✗ y[3] is 109, not 107.5. 1 of 4");
      await set({ "y Tolerance": "2%" });
      expect(await run()).toMatch(/^✓/);
      await set({ "a Value": "three" });
      expect(await run()).toMatch(/^✗ float a: "three" is not a number/);
      expect(await text("#outputs")).toBe("");
    });

    test("a kernel of the sample's name, typed or dropped, does not inherit its expected values", async () => {
      const { add, run, after, page } = await open();
      await page.click(".cm-line");
      await after(() => page.keyboard.type(" "));
      expect(await run()).toMatch(/^✓ Ran a range of 16, with no expected values/);
      await after(() => page.click("#new-project"));
      await add({ "saxpy.cl": "kernel void saxpy(float a, global const float* x, global float* y) { y[0] = a; }" });
      expect(await run()).toMatch(/^✓ Ran a range of 16, with no expected values/);
    });

    test("a dropped file gets its form, and a fault in it or in a header is placed", async () => {
      const { add, run, set, text, page } = await open();
      expect(await add({ "bad.cl": "\n\nkernel void f() { oops = 1; }" })).toMatch(/^✗.*line 3.*oops/s);
      expect(await text(".cm-lintRange-error")).toBe("oops");
      expect(await add({ "scale.cl": source("scale.cl"), "gain.h": "\n#error no gain" })).toMatch(
        /^✗.*gain.h, line 2/s,
      );
      expect(await add({ "mixed.cl": `\ufeff${source("mixed.cl").replaceAll("\n", "\r\n")}` })).toMatch(/^✓ Built/);
      await set({ "base Value": "9007199254740993", "steps 2 values": "10, 1" });
      expect(await run()).toMatch(/^✓ Ran/);
      expect(await text("#outputs")).toContain("9007199254740994, 9007199254741004");
      expect(await page.$$("#tabs button")).toHaveLength(4);
    });

    test("structs are filled in and shown by member, with the compiler's padding, one for each work-item", async () => {
      const { add, run, set, text } = await open();
      await add({
        "structs.cl": source("structs.cl"),
        "bodies.csv": "mass,tag,at.x,at.y,at.z\n1.5,7,1,2,3\n2,8,4,5,6\n",
      });
      await set({ "#global": "5000", "how.gain Value": "2", "how.offset Value": "10", "how.mode Value": "1" });
      await set({ "bodies.mass Starts as": "i", "bodies.at Starts as": "c", "bodies.mass Expect": "2 * i + 10" });
      await set({ "bodies.at Expect": "2 * c", "bodies.history[1].steps Expect": "i" });
      expect(await run()).toMatch(/^✓ Ran a range of 5000, and got the 25,000 expected values/);
      expect(await text("[data-buffer=bodies] thead")).toContain("tagat[0]at[1]at[2]mass");

      await set({ "#global": "2", "bodies.tag Starts as": "bodies.csv", "bodies.mass Starts as": "bodies.csv" });
      await set({
        "bodies.at Starts as": "bodies.csv",
        "bodies.at Expect": "2 4 6 8 10 12",
        "bodies.mass Expect": "13, 15",
      });
      expect(await run()).toContain("✗ bodies[1].mass is 14, not 15. 1 of 10");
      await set({ "bodies.mass Expect": "13, 14" });
      expect(await run("#check")).toMatch(/^✓.*10 expected values. The checker found no/);
      await set({ "how.gain Value": "2, 10" });
      expect(await run()).toBe("✗ Settings how: gain: It takes 1 number, not 2.");
      await set({ "how.gain Value": "2", "how.bits.real Value": "1", "how.bits.whole Value": "1" });
      expect(await run()).toContain("bits.real and bits.whole share their bytes");
    });

    test("a header is added in a tab, named with its folder, included, and replaced by a dropped one", async () => {
      const { add, after, run, set, text, page } = await open();
      await add({
        "uses.cl": '#include "lib/k.h"\nkernel void uses(global int* x) { x[get_global_id(0)] += K; }',
        "x.csv": "1\n2\n3",
      });
      await page.click("#add-file");
      await after(() => page.keyboard.type("lib/k.h\n"));
      await page.click(".cm-line");
      await after(() => page.keyboard.type("#define K 7"));
      await set({ "#global": "2", "x Starts as": "x.csv" });
      await page.keyboard.down("Control");
      expect(await after(() => page.keyboard.press("Enter"))).toContain(
        "x has 3 elements from its file, and the range has 2",
      );
      expect(await text("[data-buffer=x] .values")).toBe("8, 9, 3");
      await page.keyboard.up("Control");

      await add({ "k.h": "#define K 10" });
      await run();
      expect([await text("#tabs"), await text("[data-buffer=x] .values")]).toEqual(["uses.cllib/k.h", "11, 12, 3"]);
    });

    test("an output is a table of any length, a plot or a picture, and is saved in each form", async () => {
      const { run, add, set, saved, text, page } = await open();
      const box = "[data-buffer=y]";
      await set({ "#global": "100000", "a Value": "1", "y Starts as": "16677217", "y Expect": "" });
      await run();
      await set({ "#outputs [data-buffer=y] [type=number]": "99999" });
      expect(await text(`${box} tbody`)).toBe("9999916777216");
      const lines = (await saved("Save CSV", box)).toString().trim().split("\n");
      expect([lines.length, lines[0], lines.at(-1)]).toEqual([100001, "y", "16777216"]);
      expect((await saved("Save .npy", box)).subarray(-4).readFloatLE()).toBe(16777216);
      await page.select(`${box} select`, "Plot");
      expect(await text(`${box} .u-legend`)).toContain("y");

      await add({ "pictures.cl": source("pictures.cl") });
      await set({ "#global": "5, 3", "from RGBA bytes start as": "c == 3 ? 255 : 10 * x + y + c" });
      await set({ "to Expect": "c == 3 ? 255 : 255 - (10 * x + y + c)" });
      expect(await run()).toMatch(/^✓ Ran a range of 5 × 3, and got the 60 expected values/);
      await add({ "negative.png": await saved("Save PNG", "[data-buffer=to]") });
      await set({ "from RGBA bytes start as": "negative.png", "to Expect": "c == 3 ? 255 : 10 * x + y + c" });
      expect(await run()).toMatch(/^✓ Ran a range of 5 × 3, and got the 60 expected values/);
    });

    test("Run checked names the line of a bad access, and a sweep times and checks each local size", async () => {
      const { add, run, set, rows, text, page } = await open();
      expect(await run("#check")).toMatch(/^✓.*4 expected values. The checker found no bad access/);
      await set({ "y Length": "15" });
      expect(await run("#check")).toMatch(/^✗ The checker found a fault in saxpy.cl, line 4: Invalid read/);
      await add({
        "far.cl": '#include "lib/far.h"\nkernel void far(global int* x) { put(x); }',
        "far.h": "\n\nvoid put(global int* x) { x[99] = 1; }",
      });
      expect(await run("#check")).toMatch(/^✗ The checker found a fault in lib\/far.h, line 3: Invalid write/);
      expect(await text("#tabs .faulty")).toBe("lib/far.h");

      await add({
        "groups.cl": "kernel void groups(global int* out) { out[get_global_id(0)] = get_local_size(0) == 2; }",
      });
      await set({ "#global": "4", "#local": "1", "out Expect": "0" });
      expect(await run("#sweep")).toMatch(/^✗ [12] of 4 local sizes gave unexpected values. The fastest/);
      const results = (await rows("sweep-results tbody")).map(([size, , result]) => `${size}: ${result}`);
      expect(results.slice(1)).toEqual(["1: as expected", "2: out[0] is 1, not 0.", "4: as expected"]);
      expect(await page.$("#outputs .chart canvas")).not.toBeNull();
    });
  });
});
