import queries from "../../../../protocol/info.json" with { type: "json" };
import { equal, matches, nextTask, ok, throws } from "../check.ts";

const IS = {
  string: (value) => typeof value === "string",
  bool: (value) => typeof value === "boolean",
  sizes: (value) => value.every(Number.isInteger),
  versions: (value) => value.every(({ name, version }) => typeof name === "string" && Number.isInteger(version)),
};

export default {
  async "every query has the type that the API description gives it, or a named error"(rig) {
    const { api, cl, platform, device, context, queue } = rig;
    const kernel = await rig.kernel("scale");
    const program = await api.clGetKernelInfo(kernel, cl.CL_KERNEL_PROGRAM);
    const image = await api.clCreateImage2D(context, 0, { channelOrder: cl.CL_RGBA, channelType: cl.CL_FLOAT }, 2, 2);
    const sampler = await api.clCreateSampler(context, false, cl.CL_ADDRESS_NONE, cl.CL_FILTER_NEAREST);
    const event = await api.createEvent();
    await rig.succeeds(api.clEnqueueFillImage(queue, image, [0, 0, 0, 0], [0, 0], [2, 2], null, event));
    await rig.succeeds(api.clWaitForEvents([event]));
    const askers = {
      Platform: (name) => api.clGetPlatformInfo(platform, name),
      Device: (name) => api.clGetDeviceInfo(device, name),
      Context: (name) => api.clGetContextInfo(context, name),
      Queue: (name) => api.clGetCommandQueueInfo(queue, name),
      Mem: (name) => api.clGetMemObjectInfo(image, name),
      Image: (name) => api.clGetImageInfo(image, name),
      Sampler: (name) => api.clGetSamplerInfo(sampler, name),
      Program: (name) => api.clGetProgramInfo(program, name),
      Build: (name) => api.clGetProgramBuildInfo(program, device, name),
      Kernel: (name) => api.clGetKernelInfo(kernel, name),
      Argument: (name) => api.clGetKernelArgInfo(kernel, 1, name),
      WorkGroup: (name) => api.clGetKernelWorkGroupInfo(kernel, device, name),
      Event: (name) => api.clGetEventInfo(event, name),
      Profiling: (name) => api.clGetEventProfilingInfo(event, name),
    };
    // These need a feature that a driver may lack.
    const optional =
      /HALF_FP_CONFIG|GLOBAL_WORK_SIZE|VARIABLE_TOTAL_SIZE|HOST_TIMER|LATEST_CONFORMANCE|IL_VERSION|_(NV|INTEL|EXT)$/;
    const lastOf12 = { Platform: cl.CL_PLATFORM_EXTENSIONS, Device: cl.CL_DEVICE_PRINTF_BUFFER_SIZE };
    const isOld = (await rig.version()) < 2;
    for (const [group, ask] of Object.entries(askers)) {
      await throws("CL_INVALID_VALUE", /0x7 is not/, () => ask(7));
      for (const [type, names] of Object.entries(queries[group])) {
        const suits =
          IS[type] ?? (/^(u?int|ulong|size)$/.test(type) ? Number.isSafeInteger : (v) => typeof v === "object");
        for (const name of names) {
          try {
            ok(suits(await ask(cl[name])), `${name} is ${type}`);
          } catch (error) {
            const mayLack = optional.test(name) || (isOld && cl[name] > lastOf12[group]);
            ok(mayLack && error.message.includes(`no answer to ${name}`), error.message);
          }
        }
      }
    }
    equal(await api.clGetKernelArgInfo(kernel, 1, cl.CL_KERNEL_ARG_NAME), "factor");
  },

  async "an object that is asked back is the very one that went in"(rig) {
    const { api, cl, platform, device, context, queue } = rig;
    const kernel = await rig.kernel("scale");
    const program = await api.clGetKernelInfo(kernel, cl.CL_KERNEL_PROGRAM);
    const buffer = await rig.buffer(4096);
    const part = await api.clCreateSubBuffer(buffer, 0, cl.CL_BUFFER_CREATE_TYPE_REGION, { origin: 0, size: 4 });
    const event = await api.createEvent();
    await rig.succeeds(api.clEnqueueMarker(queue, event));
    const typed = await api.clCreateContextFromType([cl.CL_CONTEXT_PLATFORM, platform, 0], cl.CL_DEVICE_TYPE_DEFAULT);
    const pairs = [
      [(await api.clGetContextInfo(context, cl.CL_CONTEXT_DEVICES))[0], device],
      [(await api.clGetContextInfo(typed, cl.CL_CONTEXT_DEVICES))[0], device],
      [(await api.clGetContextInfo(typed, cl.CL_CONTEXT_PROPERTIES))[1], platform],
      [(await api.clGetPlatformIDs())[0], platform],
      [(await api.clGetDeviceIDs(null, cl.CL_DEVICE_TYPE_ALL))[0], device],
      [(await cl.devices())[0].handle, device],
      [await api.clGetDeviceInfo(device, cl.CL_DEVICE_PLATFORM), platform],
      [await api.clGetCommandQueueInfo(queue, cl.CL_QUEUE_CONTEXT), context],
      [await api.clGetCommandQueueInfo(queue, cl.CL_QUEUE_DEVICE), device],
      [await api.clGetMemObjectInfo(part, cl.CL_MEM_ASSOCIATED_MEMOBJECT), buffer],
      [(await api.clGetProgramInfo(program, cl.CL_PROGRAM_DEVICES))[0], device],
      [await api.clGetKernelInfo(kernel, cl.CL_KERNEL_CONTEXT), context],
      [await api.clGetEventInfo(event, cl.CL_EVENT_COMMAND_QUEUE), queue],
    ];
    for (const [index, [actual, expected]] of pairs.entries()) ok(actual === expected, `pair ${index} is one object`);
  },

  async "each kind of object counts its references, and is a named error after the last"(rig) {
    const { api, cl, device, context } = rig;
    const kinds = [
      ["Context", "CONTEXT", "CONTEXT", await api.clCreateContext(null, [device])],
      ["CommandQueue", "QUEUE", "COMMAND_QUEUE", await api.clCreateCommandQueueWithProperties(context, device, null)],
      ["MemObject", "MEM", "MEM_OBJECT", await rig.buffer(4)],
      [
        "Sampler",
        "SAMPLER",
        "SAMPLER",
        await api.clCreateSamplerWithProperties(context, [cl.CL_SAMPLER_FILTER_MODE, cl.CL_FILTER_LINEAR, 0]),
      ],
      ["Program", "PROGRAM", "PROGRAM", await api.clCreateProgramWithSource(context, ["// a", "// b"])],
      ["Kernel", "KERNEL", "KERNEL", await rig.kernel("scale")],
      ["Event", "EVENT", "EVENT", await api.clCreateUserEvent(context)],
    ];
    await rig.succeeds(api.clSetUserEventStatus(kinds.at(-1)[3], cl.CL_COMPLETE));
    for (const [kind, prefix, invalid, object] of kinds) {
      const count = () => api[`clGet${kind}Info`](object, cl[`CL_${prefix}_REFERENCE_COUNT`]);
      await rig.succeeds(api[`clRetain${kind}`](object));
      equal(await count(), 2);
      await rig.succeeds(api[`clRelease${kind}`](object));
      await rig.succeeds(api[`clRelease${kind}`](object));
      await rig.returns(`CL_INVALID_${invalid}`, /has been released/, api[`clRelease${kind}`](object));
      await throws(`CL_INVALID_${invalid}`, /has been released/, count);
    }
    await rig.succeeds(api.clRetainDevice(device));
    for (const _ of [1, 2, 3]) await rig.succeeds(api.clReleaseDevice(device));
    await rig.succeeds(api.clFinish(rig.queue));
  },

  async "destructor callbacks run after the last release, the latest first"(rig) {
    const { api } = rig;
    const order = [];
    const [buffer, context] = [await rig.buffer(4), await api.clCreateContext(null, [rig.device])];
    for (const name of ["a", "b"])
      await rig.succeeds(api.clSetMemObjectDestructorCallback(buffer, () => order.push(name)));
    await rig.succeeds(api.clSetContextDestructorCallback(context, () => order.push("context")));
    equal(order, []);
    await api.clReleaseMemObject(buffer);
    await api.clReleaseContext(context);
    await nextTask();
    equal(order, ["b", "a", "context"]);
  },

  async "a wrong count or type of arguments is an error that names the argument"(rig) {
    const { api, cl, context, queue } = rig;
    const buffer = await rig.buffer(16);
    await throws("CL_INVALID_VALUE", /clCreateBuffer: it takes \(context, flags, size, data\?\), and got 1/, () =>
      api.clCreateBuffer(context),
    );
    await throws("CL_INVALID_CONTEXT", /context must be a CLContext, not a CLCommandQueue/, () =>
      api.clCreateBuffer(queue, 0, 4),
    );
    for (const size of [-1, 1.5, Number.NaN, "4", undefined, 2 ** 53]) {
      await throws("CL_INVALID_VALUE", /size must be an integer/, () => api.clCreateBuffer(context, 0, size));
    }
    await throws("CL_INVALID_BUFFER_SIZE", /size is 0/, () => api.clCreateBuffer(context, 0, 0));
    await throws("CL_INVALID_VALUE", /contradict/, () =>
      api.clCreateBuffer(context, cl.CL_MEM_READ_ONLY | cl.CL_MEM_WRITE_ONLY, 4),
    );
    await throws("CL_INVALID_HOST_PTR", /together/, () => api.clCreateBuffer(context, cl.CL_MEM_COPY_HOST_PTR, 4));
    await throws("CL_INVALID_DEVICE_TYPE", /type 0/, () => api.clGetDeviceIDs(null, 0));
    await throws("CL_DEVICE_NOT_FOUND", /there is: .* \([cg]pu\)/, () =>
      api.clGetDeviceIDs(rig.platform, cl.CL_DEVICE_TYPE_CUSTOM),
    );
    await rig.returns("CL_INVALID_COMMAND_QUEUE", /not null/, api.clFinish(null));
    await rig.returns(
      "CL_INVALID_VALUE",
      /values\[1\] is "x"/,
      api.clEnqueueWriteFloat32Array(queue, buffer, 0, 2, [1, "x"]),
    );
    await rig.returns(
      "CL_INVALID_VALUE",
      /count is 3, and values has 2/,
      api.clEnqueueWriteFloat32Array(queue, buffer, 0, 3, [1, 2]),
    );
    await rig.returns("CL_INVALID_VALUE", /count is 2, and the list has 0/, api.clWaitForEvents(2, []));
    await rig.returns(
      "CL_INVALID_EVENT_WAIT_LIST",
      /no call has filled in/,
      api.clEnqueueMarkerWithWaitList(queue, [await api.createEvent()]),
    );
    await rig.succeeds(api.clFinish(queue));
  },

  async "objects of two contexts do not mix"(rig) {
    const { api, queue } = rig;
    const other = await api.clCreateContext(null, [rig.device]);
    const foreign = await api.clCreateBufferWithProperties(other, null, 0, 4);
    await rig.succeeds(api.clEnqueueWriteInt32Array(queue, await rig.buffer(4), 0, 1, [1]));
    await rig.returns("CL_INVALID_CONTEXT", /another context/, api.clEnqueueWriteInt32Array(queue, foreign, 0, 1, [1]));
    await rig.returns(
      "CL_INVALID_MEM_OBJECT",
      /argument 0 .* another context/,
      api.clSetKernelArg(await rig.kernel("scale"), 0, foreign),
    );
  },

  async "what would hand native code or an address across is refused with the reason"({ api, cl, context }) {
    await throws("PAGECL_REFUSED", /native code/, () => api.clEnqueueNativeKernel());
    await throws("PAGECL_REFUSED", /no addresses/, () => api.clSVMAlloc(context, 0, 4, 0));
    await throws("PAGECL_REFUSED", /build from source/, () => api.clCreateProgramWithIL());
    await throws("PAGECL_REFUSED", /CL_MEM_COPY_HOST_PTR/, () =>
      api.clCreateBuffer(context, cl.CL_MEM_USE_HOST_PTR, 4, new Int32Array(1)),
    );
  },

  async "a device reports what is refused as absent"({ api, cl, device }) {
    const answer = (name) => api.clGetDeviceInfo(device, cl[`CL_DEVICE_${name}`]);
    equal([await answer("EXECUTION_CAPABILITIES"), await answer("BUILT_IN_KERNELS")], [cl.CL_EXEC_KERNEL, ""]);
    const extensions = await answer("EXTENSIONS");
    const refused = /spir|command_buffer|_gl_|from_buffer/;
    ok(/byte_addressable/.test(extensions) && !refused.test(extensions), extensions);
    equal((await cl.devices()).find(({ handle }) => handle === device).extensions.join(" "), extensions);
    if (!/^OpenCL 3/.test(await answer("VERSION"))) return;
    equal([await answer("SVM_CAPABILITIES"), await answer("PIPE_SUPPORT"), await answer("IL_VERSION")], [0, false, ""]);
    const versioned = (await answer("EXTENSIONS_WITH_VERSION")).map(({ name }) => name).join();
    ok(!refused.test(versioned), versioned);
  },

  async "a device's text of extensions and its versioned list agree"(rig) {
    const answer = (name) => rig.api.clGetDeviceInfo(rig.device, rig.cl[`CL_DEVICE_${name}`]);
    const inText = (await answer("EXTENSIONS")).split(" ").sort();
    if ((await rig.version()) < 3) return ok(inText.includes("cl_khr_byte_addressable_store"), inText.join());
    equal((await answer("EXTENSIONS_WITH_VERSION")).map(({ name }) => name).sort(), inText);
  },

  async "a context's property, a query of formats and an image's buffer are judged as in C"(rig) {
    const { api, cl, context, device } = rig;
    await throws("CL_INVALID_PROPERTY", /0 or 1/, () =>
      api.clCreateContext([cl.CL_CONTEXT_INTEROP_USER_SYNC, -1], [device]),
    );
    const type = cl.CL_MEM_OBJECT_IMAGE2D;
    const [format] = await api.clGetSupportedImageFormats(context, 0, type);
    const description = { type, width: 2, height: 2, buffer: await rig.buffer(1024) };
    await throws("CL_INVALID_OPERATION", /from a buffer/, () => api.clCreateImage(context, 0, format, description));
    if ((await rig.version()) < 2) return;
    ok(Array.isArray(await api.clGetSupportedImageFormats(context, cl.CL_MEM_KERNEL_READ_AND_WRITE, type)), "a list");
  },

  async "a device is partitioned, and each part computes; or the error says that it cannot be"(rig) {
    const { api, cl, device } = rig;
    const partition = () => api.clCreateSubDevices(device, [cl.CL_DEVICE_PARTITION_EQUALLY, 1, 0]);
    if (
      !(await api.clGetDeviceInfo(device, cl.CL_DEVICE_PARTITION_PROPERTIES)).includes(cl.CL_DEVICE_PARTITION_EQUALLY)
    ) {
      await throws("CL_INVALID_VALUE", /cannot be partitioned/, partition);
      return;
    }
    await throws("CL_INVALID_DEVICE_PARTITION_COUNT", /compute units/, () =>
      api.clCreateSubDevices(device, [cl.CL_DEVICE_PARTITION_BY_COUNTS, 9999, 0, 0]),
    );
    const parts = (await partition()).slice(0, 2);
    ok((await api.clGetDeviceInfo(parts[0], cl.CL_DEVICE_PARENT_DEVICE)) === device, "the parent is the device");
    const context = await api.clCreateContext(null, parts);
    const program = await api.clCreateProgramWithSource(context, await rig.kernelSource("basics"));
    await rig.succeeds(api.clBuildProgram(program));
    const kernel = await api.clCreateKernel(program, "increment");
    const buffer = await api.clCreateBuffer(context, 0, 8);
    await rig.succeeds(api.clSetKernelArg(kernel, 0, buffer));
    for (const [index, part] of parts.entries()) {
      const queue = await api.clCreateCommandQueue(context, part);
      await rig.succeeds(api.clEnqueueMigrateMemObjects(queue, [buffer], 0));
      await rig.succeeds(api.clEnqueueNDRangeKernel(queue, kernel, 1, null, [2]));
      equal(await api.clEnqueueReadInt32Array(queue, buffer, 0, 2), [index + 1, index + 1]);
    }
  },

  async "timers and sub-group queries answer, or say that the device lacks them"(rig) {
    const { api, cl, device } = rig;
    const kernel = await rig.kernel("scale");
    const features = [
      [/no host timer/, async () => (await api.clGetDeviceAndHostTimer(device)).host],
      [/no host timer/, () => api.clGetHostTimer(device)],
      [
        /no sub-groups/,
        () => api.clGetKernelSubGroupInfo(kernel, device, cl.CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, [64]),
      ],
    ];
    for (const [lack, ask] of features) {
      try {
        ok((await ask()) > 0, "the answer is positive");
      } catch (error) {
        equal(error.name, "CL_INVALID_OPERATION");
        matches(error.message, lack);
      }
    }
  },
};
