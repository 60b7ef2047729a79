/** The licences of the libraries that are compiled into the built-in devices, as their packages give them. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { debianPackage } from "../../tools/debian.ts";
import { emscriptenRoot } from "../../tools/emscripten.ts";
import { ROOT } from "../../tools/shell.ts";

export function licences(): string {
  const system = join(emscriptenRoot(), "system/lib");
  const files = {
    "LLVM, with Clang, libc++ and compiler-rt. PageCL has turned off one faulty rule of its instruction selector": join(
      system,
      "libcxx/LICENSE.TXT",
    ),
    libclc: join(debianPackage("libclc-22"), "usr/share/doc/libclc-22/copyright"),
    musl: join(system, "libc/musl/COPYRIGHT"),
    Emscripten: join(emscriptenRoot(), "LICENSE"),
    "{fmt}": "/usr/share/doc/libfmt-dev/copyright",
    "JSON for Modern C++": "/usr/share/doc/nlohmann-json3-dev/copyright",
    browser_wasi_shim: join(ROOT, "node_modules/@bjorn3/browser_wasi_shim/LICENSE-MIT"),
    "idb-keyval": join(ROOT, "node_modules/idb-keyval/LICENCE"),
  };
  return Object.entries(files)
    .map(([name, file]) => `======== ${name} ========\n\n${readFileSync(file, "utf8")}\n`)
    .join("");
}
