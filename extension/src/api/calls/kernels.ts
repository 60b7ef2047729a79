/** Kernels, their arguments and launches. */

import { fail, show } from "../../session/errors.ts";
import type { Call } from "../../session/outbox.ts";
import { after, orUndo, type Result } from "../../session/pending.ts";
import * as C from "../../wire/generated/constants.ts";
import type { Client } from "../client.ts";
import type { Handlers } from "../generated/handlers.ts";
import { CLKernel, CLMem, type CLProgram, CLSampler, type KernelDescription, Lease } from "../handles.ts";
import { describeParameter, encodeValue } from "../kernel-values.ts";
import { requireLive, size } from "../marshal.ts";
import type { KernelParameter } from "../values.ts";
import { create, enqueue, ID_BLOCK, info, newLease, type Ordering, release, retain } from "./common.ts";

const MOST_WORK_ITEMS = 2 ** 40;
/** Stands in `CLKernel.values` for a value that may have changed since. */
const MUTABLE = Symbol("mutable value");
const TAKES = { buffer: "a buffer or null", image: "an image", sampler: "a sampler", local: "a size in bytes" };

function newKernel(lease: Lease, program: CLProgram, description: KernelDescription): CLKernel {
  for (const parameter of description.parameters) Object.freeze(parameter);
  const kernel = new CLKernel(lease, program, description);
  kernel.values = description.parameters.map(() => undefined);
  return kernel.know({
    [C.CL_KERNEL_FUNCTION_NAME]: description.name,
    [C.CL_KERNEL_NUM_ARGS]: description.parameters.length,
    [C.CL_KERNEL_CONTEXT]: program.context,
    [C.CL_KERNEL_PROGRAM]: program,
  });
}

/** The call that sets an argument, and its shape: `true` where the signature alone shows that it is right. */
function argumentCall(
  client: Client,
  kernel: CLKernel,
  index: number,
  parameter: KernelParameter,
  value: unknown,
): [Call, string | null | true] {
  const { kind } = parameter;
  if (value instanceof CLMem) {
    requireLive(client, value, `argument ${index}`, C.CL_INVALID_MEM_OBJECT);
    const imageShape = value.image && `image ${kernel.id} ${index} ${value.image.type} ${value.flags}`;
    const shape = value.context === kernel.context ? (imageShape ?? (kind === "buffer" || null)) : null;
    return [["setMemory", kernel.id, index, value.id], shape];
  }
  if (value instanceof CLSampler) {
    requireLive(client, value, `argument ${index}`, C.CL_INVALID_SAMPLER);
    return [
      ["setSampler", kernel.id, index, value.id],
      (kind === "sampler" && value.context === kernel.context) || null,
    ];
  }
  if (kind === "value" || kind === "struct") {
    return [["setValue", kernel.id, index, encodeValue(parameter, index, value)], parameter.bytes > 0 || null];
  }
  if (kind === "buffer" && value === null) return [["setMemory", kernel.id, index, null], true];
  if (kind === "local" && typeof value === "number") {
    return [["setLocal", kernel.id, index, size(value, describeParameter(parameter, index))], value > 0 || null];
  }
  const code =
    kind === "sampler" ? C.CL_INVALID_SAMPLER : kind === "local" ? C.CL_INVALID_ARG_VALUE : C.CL_INVALID_MEM_OBJECT;
  return fail(code, `${describeParameter(parameter, index)} takes ${TAKES[kind]}, not ${show(value)}`);
}

function setArgument(client: Client, kernel: CLKernel, index: number, value: unknown): Result<void> {
  const { parameters } = kernel.description;
  const parameter =
    parameters[index] ??
    fail(C.CL_INVALID_ARG_INDEX, `there is no argument ${index}; the kernel has ${parameters.length}`);
  const isHandle = value instanceof CLMem || value instanceof CLSampler;
  const isRepeat = value !== undefined && Object.is(kernel.values[index], value);
  if (isRepeat && (!isHandle || value.slot.lease?.references)) return;
  const [call, shape] = argumentCall(client, kernel, index, parameter, value);
  const remember = (): void => {
    kernel.values[index] = typeof value === "object" && value !== null && !isHandle ? MUTABLE : value;
    if (parameter.kind === "local") kernel.localSizes[index] = value as number;
  };
  if (shape === true || (shape !== null && client.isProven(shape))) {
    client.session.post(call);
    return remember();
  }
  // Until the host has agreed, the argument counts as unset, so a launch asks and no later value is taken for a repeat.
  kernel.values[index] = undefined;
  const result = client.attempt(call, shape);
  if (client.mode === "posting") return;
  return after(result, () => {
    if (kernel.values[index] === undefined) remember();
  });
}

/** Launches that differ only in a global size that suits the local one are equally valid. */
function launchShape(
  queueId: number,
  kernel: CLKernel,
  dimensions: number,
  offset: number[] | null,
  global: number[],
  local: number[] | null,
): string | null {
  if (kernel.values.includes(undefined) || global.length !== dimensions || (offset && offset.length !== dimensions))
    return null;
  let items = 1;
  for (let axis = 0; axis < dimensions; axis++) {
    const count = global[axis] ?? 0;
    items *= count % (local?.[axis] ?? 1) === 0 ? count : 0;
  }
  return items > 0 && items <= MOST_WORK_ITEMS
    ? `launch ${queueId} ${kernel.id} ${dimensions} ${local} ${kernel.localSizes}`
    : null;
}

function launch(
  client: Client,
  ordering: Ordering,
  kernel: CLKernel,
  dimensions: number,
  offset: number[] | null,
  global: number[],
  local: number[] | null,
): Result<void> {
  const { id } = ordering.queue;
  const call: Call = ["clEnqueueNDRangeKernel", id, kernel.id, dimensions, offset, global, local];
  const shape = client.mode === "posting" ? null : launchShape(id, kernel, dimensions, offset, global, local);
  return enqueue(client, ordering, call, shape);
}

export const kernelHandlers = {
  clCreateKernel(client, program, name) {
    const lease = newLease(client);
    const described = client.session.ask<KernelDescription>(["createKernel", lease.id, program, name]);
    return after(
      orUndo(described, () => lease.release()),
      (description) => newKernel(lease, program, description),
    );
  },
  clCreateKernelsInProgram(client, program) {
    const first = newLease(client, ID_BLOCK);
    const described = client.session.ask<KernelDescription[]>(["createKernels", first.id, program]);
    return after(
      orUndo(described, () => first.release()),
      (descriptions) =>
        descriptions.map((description, index) =>
          newKernel(new Lease(first.session, first.id + index), program, description),
        ),
    );
  },
  clCloneKernel(client, kernel) {
    const clone = newKernel(newLease(client), kernel.program, kernel.description);
    clone.values = [...kernel.values];
    clone.localSizes = [...kernel.localSizes];
    return create(client, clone, ["cloneKernel", clone, kernel], `clone ${kernel.id}`);
  },
  clRetainKernel: retain,
  clReleaseKernel: release,
  clSetKernelArg: setArgument,
  getKernelParameters: (_, kernel) => [...kernel.description.parameters],
  clGetKernelInfo: (client, kernel, name) =>
    info(client, kernel, name, C.CL_KERNEL_REFERENCE_COUNT, ["clGetKernelInfo", kernel, name]),
  clGetKernelArgInfo: (client, kernel, index, name) => client.session.ask(["clGetKernelArgInfo", kernel, index, name]),
  clGetKernelWorkGroupInfo: (client, kernel, device, name) =>
    client.session.ask(["clGetKernelWorkGroupInfo", kernel, device, name]),
  clGetKernelSubGroupInfo: (client, kernel, device, name, input) =>
    client.session.ask(["clGetKernelSubGroupInfo", kernel, device, name, input]),
  clEnqueueNDRangeKernel: (client, queue, kernel, dimensions, offset, global, local, waitList, event) =>
    launch(
      client,
      { queue, waitList, event, type: C.CL_COMMAND_NDRANGE_KERNEL },
      kernel,
      dimensions,
      offset,
      global,
      local,
    ),
  clEnqueueTask: (client, queue, kernel, waitList, event) =>
    launch(client, { queue, waitList, event, type: C.CL_COMMAND_TASK }, kernel, 1, null, [1], [1]),
} satisfies Partial<Handlers>;
