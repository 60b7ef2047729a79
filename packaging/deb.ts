import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import browsers from "../manifests/browsers.json" with { type: "json" };
import { ROOT } from "../tools/shell.ts";
import { BUILD, normalisePermissions, output, put, stageHost, VERSION } from "./common.ts";
import { stageExtensions } from "./extensions.ts";

function stageManifests(stage: string): void {
  for (const { family, systemFolder } of browsers) {
    const manifest = readFileSync(join(BUILD, "manifests", `${family}.json`), "utf8");
    put(join(stage, systemFolder, `${JSON.parse(manifest).name}.json`), manifest);
  }
}

function libraryDependencies(program: string, scratch: string): string {
  // dpkg-shlibdeps runs only in what looks like a source package.
  put(join(scratch, "debian/control"), "");
  return output("dpkg-shlibdeps", ["-O", program], scratch).replace("shlibs:Depends=", "");
}

/** The manifests under /etc are not conffiles: left behind by `apt remove`, they would name a dead path. */
export function writeDeb(dist: string, scratch: string, xpi: string): string {
  const stage = join(scratch, "deb");
  const host = join(stage, "usr/bin/pagecl");
  stageHost(host);
  stageManifests(stage);
  stageExtensions(join(stage, "usr/share/pagecl/extension"), xpi);
  put(join(stage, "usr/share/man/man1/pagecl.1.gz"), gzipSync(readFileSync(join(ROOT, "packaging/pagecl.1"))));
  cpSync(join(ROOT, "LICENSE"), join(stage, "usr/share/doc/pagecl/copyright"));

  const fields: Record<string, string | number> = {
    VERSION,
    ARCHITECTURE: output("dpkg", ["--print-architecture"]),
    SIZE: Number.parseInt(output("du", ["-sk", stage]), 10),
    LIBRARIES: libraryDependencies(host, scratch),
  };
  const control = readFileSync(join(ROOT, "packaging/control"), "utf8");
  put(
    join(stage, "DEBIAN/control"),
    control.replace(/@(\w+)@/g, (_, name: string) => String(fields[name])),
  );

  const file = join(dist, `pagecl_${VERSION}_${fields.ARCHITECTURE}.deb`);
  normalisePermissions(stage);
  output("dpkg-deb", ["--root-owner-group", "--build", stage, file]);
  return file;
}
