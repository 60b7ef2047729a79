import { equal, matches, ok, throws } from "../check.ts";
import { createRig } from "../rig.ts";

const BROKEN = "// 行列の積を計算する\n__kernel void k(__global int* x) {\n  /* 値 */ x[0] = missing;\n}\n";
const put = (expression) => `__kernel void put(__global int* x) { x[0] = ${expression}; }`;

async function resultOf(rig, program) {
  const out = await rig.buffer(4);
  await rig.launch(await rig.api.clCreateKernel(program, "put"), [out], [1]);
  return (await rig.ints(out, 1))[0];
}

export default {
  async "a build error gives the name and line 3 each time, whatever the file's line ends"(rig) {
    const { api, cl } = rig;
    for (const source of [BROKEN, BROKEN, `\uFEFF${BROKEN.replaceAll("\n", "\r\n").trimEnd()}`]) {
      const program = await api.clCreateProgramWithSource(rig.context, source);
      await rig.returns(
        "CL_BUILD_PROGRAM_FAILURE",
        /line 3, column 18: .*'missing'/,
        api.clBuildProgram(program, null, "-DA=1 -DB"),
      );
      const [{ line, column, sourceLine }] = cl.lastError.diagnostics;
      equal([line, column, sourceLine], [3, 18, "  /* 値 */ x[0] = missing;"]);
      matches(await api.clGetProgramBuildInfo(program, rig.device, cl.CL_PROGRAM_BUILD_LOG), /source:3:\d+.*missing/);
      equal(await api.clGetProgramBuildInfo(program, rig.device, cl.CL_PROGRAM_BUILD_STATUS), cl.CL_BUILD_ERROR);
      await throws("CL_INVALID_PROGRAM_EXECUTABLE", /failed to build/, () => api.clCreateKernel(program, "k"));
    }
  },

  async "source with a byte-order mark, CRLF and a last line that is a comment builds"(rig) {
    equal(await resultOf(rig, await rig.build(`\uFEFF${put("\\\r\n42")}\r\n// no final newline`)), 42);
  },

  async "macros keep their text, and options outside the allow-list are refused"(rig) {
    const { api } = rig;
    equal(
      await resultOf(
        rig,
        await rig.build(put("SUM * TWICE(FLAG)"), '-D SUM="(3 + 4)" "-DTWICE(x)=(2 * x)" -DFLAG -cl-mad-enable -w'),
      ),
      14,
    );
    const program = await api.clCreateProgramWithSource(rig.context, put(1));
    for (const [options, why] of [
      ["-I /etc", /pass headers/],
      ["-Xclang -load", /"-Xclang" is not allowed/],
      ['-D"A', /unclosed quote/],
      ["-D 1=2", /name of a macro/],
    ]) {
      await rig.returns("CL_INVALID_BUILD_OPTIONS", why, api.clBuildProgram(program, null, options));
    }
    await throws("CL_INVALID_PROGRAM_EXECUTABLE", /has not been built/, () => api.clCreateKernel(program, "put"));
  },

  async "units compile with the page's headers, and link through a library"(rig) {
    const { api, cl, context } = rig;
    const source = (text) => api.clCreateProgramWithSource(context, text);
    const [main, part, header] = [
      await source(`#include "lib/twice.h"\n${put("twice(SEVEN)")}`),
      await source("int twice(int x) { return 2 * x; }"),
      await source("#define SEVEN 7\nint twice(int x);"),
    ];
    await rig.returns(
      "CL_INVALID_VALUE",
      /must be a path/,
      api.clCompileProgram(main, null, "", [header], ["lib/../../twice.h"]),
    );
    await rig.succeeds(api.clCompileProgram(main, null, "", [header], ["lib/twice.h"]));
    await throws("CL_INVALID_OPERATION", /clCompileProgram/, () =>
      api.clLinkProgram(context, null, null, [main, part]),
    );
    await rig.succeeds(api.clCompileProgram(part));
    const library = await api.clLinkProgram(context, null, "-create-library", [part]);
    equal(
      await api.clGetProgramBuildInfo(library, rig.device, cl.CL_PROGRAM_BINARY_TYPE),
      cl.CL_PROGRAM_BINARY_TYPE_LIBRARY,
    );
    equal(await resultOf(rig, await api.clLinkProgram(context, [rig.device], "", [main, library])), 14);
    await rig.succeeds(api.clUnloadCompiler());
    await rig.succeeds(api.clUnloadPlatformCompiler(rig.platform));
  },

  async "a build with a callback returns at once, and a program with kernels is not built again"(rig) {
    const { api } = rig;
    const program = await api.clCreateProgramWithSource(rig.context, put(42));
    const built = Promise.withResolvers();
    await rig.succeeds(api.clBuildProgram(program, null, "", built.resolve));
    ok((await built.promise) === program, "the callback gets the program");
    const [kernel, ...others] = await api.clCreateKernelsInProgram(program);
    equal(others, []);
    await throws("CL_INVALID_KERNEL_NAME", /no kernel "get"; it has put/, () => api.clCreateKernel(program, "get"));
    await rig.returns("CL_INVALID_OPERATION", /has kernels/, api.clBuildProgram(program));
    await api.clReleaseKernel(kernel);
    await rig.succeeds(api.clBuildProgram(program));
  },

  async "a binary brings back the program, with its options and headers, in another context"(rig) {
    const { api, cl, context, device } = rig;
    const header = await api.clCreateProgramWithSource(context, "#define SIX 6");
    const program = await api.clCreateProgramWithSource(context, `#include "/lib/six.h"\n${put("SIX * SEVEN")}`);
    equal((await api.clGetProgramInfo(program, cl.CL_PROGRAM_BINARIES))[0].byteLength, 0);
    await rig.succeeds(api.clBuildProgram(program, null, "-DSEVEN=7", null, [header], ["/lib/six.h"]));
    const [binary] = await api.clGetProgramInfo(program, cl.CL_PROGRAM_BINARIES);
    equal(await api.clGetProgramInfo(program, cl.CL_PROGRAM_BINARY_SIZES), [binary.byteLength]);
    const other = await createRig(cl, "async");
    const loaded = await api.clCreateProgramWithBinary(other.context, [device], [binary]);
    await throws("CL_INVALID_PROGRAM_EXECUTABLE", /not been built/, () => api.clCreateKernel(loaded, "put"));
    await rig.succeeds(api.clBuildProgram(loaded));
    equal(await resultOf(other, loaded), 42);
  },

  async "a stored binary loads, and one that is a driver's, cut short or edited is refused"(rig) {
    const { api, context, device } = rig;
    const unit = { source: put("N"), options: "-DN=42", headers: [] };
    const stored = (changes) => `PageCL program 1\n${JSON.stringify({ type: 4, units: [{ ...unit, ...changes }] })}`;
    const load = (text) => api.clCreateProgramWithBinary(context, [device], [new TextEncoder().encode(text)]);
    const program = await load(stored());
    await rig.succeeds(api.clBuildProgram(program));
    equal(await resultOf(rig, program), 42);
    await throws("CL_INVALID_BINARY", /driver's own/, () => load("poclbin\0"));
    await throws("CL_INVALID_BINARY", /cut short/, () => load(stored().slice(0, -9)));
    await throws("CL_INVALID_BINARY", /-I is not allowed/, () => load(stored({ options: "-I /" })));
    await throws("CL_INVALID_BINARY", /header name/, () => load(stored({ headers: [{ name: "a/../b", text: "" }] })));
    await throws("CL_INVALID_VALUE", /empty/, () => load(""));
  },

  async "a kernel that is created again starts without arguments, and follows a new build"(rig) {
    const { api, queue } = rig;
    const program = await rig.build(
      `#ifdef OLD\n${put(1)}\n#else\n__kernel void put(int a, int b) {}\n#endif`,
      "-DOLD",
    );
    const first = await api.clCreateKernel(program, "put");
    await rig.launch(first, [await rig.buffer(4)], [1]);
    const second = await api.clCreateKernel(program, "put");
    await rig.returns(
      "CL_INVALID_KERNEL_ARGS",
      /not been set/,
      api.clEnqueueNDRangeKernel(queue, second, 1, null, [1]),
    );
    for (const kernel of [first, second]) await api.clReleaseKernel(kernel);
    await rig.succeeds(api.clBuildProgram(program));
    equal((await api.getKernelParameters(await api.clCreateKernel(program, "put"))).length, 2);
  },

  async "source of several frames comes back whole, and one over the limit is refused"(rig) {
    const { api, cl, context } = rig;
    const source = `/* ${'é"\\\u{1F600}'.repeat(80000)} */`;
    const program = await api.clCreateProgramWithSource(context, source);
    ok((await api.clGetProgramInfo(program, cl.CL_PROGRAM_SOURCE)) === source, "the source is the same");
    await throws("CL_INVALID_VALUE", /NUL at byte 1/, () => api.clCreateProgramWithSource(context, "_\0_\0"));
    await throws("PAGECL_LIMIT", /196608 bytes/, async () => rig.succeeds(api.clBuildProgram(program, null, source)));
  },
};
