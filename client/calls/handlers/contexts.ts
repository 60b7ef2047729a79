/** Contexts, queues and samplers. */

import { type CLError, fail } from "../../session/errors.ts";
import { after, type Result } from "../../session/pending.ts";
import * as C from "../../wire/generated/constants.ts";
import type { Client } from "../client.ts";
import type { Handlers } from "../generated/handlers.ts";
import { CLCommandQueue, CLContext, type CLDevice, CLPlatform, CLSampler } from "../handles.ts";
import type { Callback } from "../values.ts";
import { callBack, create, info, newRef, onDestruction, propertyMap, refOf, releaser, retain } from "./common.ts";
import { findDevices } from "./platforms.ts";
import { requireReadsCanLand, waitOn } from "./waits.ts";

type Properties = (number | CLPlatform)[] | null;

function platformIn(properties: Properties): CLPlatform | null {
  const known = [C.CL_CONTEXT_PLATFORM, C.CL_CONTEXT_INTEROP_USER_SYNC];
  const given = propertyMap(properties, known, C.CL_INVALID_PROPERTY);
  const [platform, userSync = 0] = known.map((name) => given.get(name));
  if (userSync !== 0 && userSync !== 1) fail(C.CL_INVALID_PROPERTY, "CL_CONTEXT_INTEROP_USER_SYNC takes 0 or 1");
  if (platform === undefined || platform instanceof CLPlatform) return platform ?? null;
  return fail(C.CL_INVALID_PLATFORM, "CL_CONTEXT_PLATFORM must be followed by a platform");
}

function createContext(
  client: Client,
  properties: Properties,
  given: CLDevice[],
  notify: Callback | null,
): Result<CLContext> {
  const platform = platformIn(properties);
  const devices = [...new Set(given)];
  if (platform && devices.some(({ facts }) => facts.get(C.CL_DEVICE_PLATFORM) !== platform)) {
    fail(C.CL_INVALID_DEVICE, "a device is not on the platform that properties names");
  }
  const context = new CLContext(newRef(client, ...devices)).know({
    [C.CL_CONTEXT_DEVICES]: devices,
    [C.CL_CONTEXT_NUM_DEVICES]: devices.length,
    [C.CL_CONTEXT_PROPERTIES]: properties ?? [],
  });
  if (notify) {
    const ref = refOf(context);
    const listener = (event: Event): void => {
      const error = (event as CustomEvent<CLError>).detail;
      if (error === ref.session.lost) callBack(client, notify, error.message);
    };
    client.target.addEventListener("lost", listener);
    ref.onRelease = [() => client.target.removeEventListener("lost", listener)];
  }
  return create(client, context, ["createContext", context, devices], { key: null });
}

function createQueue(
  client: Client,
  context: CLContext,
  device: CLDevice,
  bits: number,
  list: number[],
): Result<CLCommandQueue> {
  const queue = new CLCommandQueue(newRef(client, context, device), context).know({
    [C.CL_QUEUE_CONTEXT]: context,
    [C.CL_QUEUE_DEVICE]: device,
    [C.CL_QUEUE_PROPERTIES]: bits,
    [C.CL_QUEUE_PROPERTIES_ARRAY]: list,
    [C.CL_QUEUE_DEVICE_DEFAULT]: null,
  });
  return create(client, queue, ["createQueue", queue, context, device, bits]);
}

function createSampler(
  client: Client,
  context: CLContext,
  normalized: boolean,
  addressing: number,
  filter: number,
  list: number[] = [],
): Result<CLSampler> {
  const sampler = new CLSampler(newRef(client, context), context).know({
    [C.CL_SAMPLER_CONTEXT]: context,
    [C.CL_SAMPLER_NORMALIZED_COORDS]: normalized,
    [C.CL_SAMPLER_ADDRESSING_MODE]: addressing,
    [C.CL_SAMPLER_FILTER_MODE]: filter,
    [C.CL_SAMPLER_PROPERTIES]: list,
  });
  const settings = [normalized, addressing, filter];
  return create(client, sampler, ["createSampler", sampler, context, ...settings]);
}

export const contextHandlers = {
  clCreateContext: createContext,
  clCreateContextFromType: (client, properties, type, notify) =>
    after(findDevices(client, platformIn(properties), type), (devices) =>
      createContext(client, properties, devices, notify),
    ),
  clRetainContext: retain,
  clReleaseContext: releaser(C.CL_INVALID_CONTEXT),
  clGetContextInfo: (client, context, name) => info(client, context, name, C.CL_CONTEXT_REFERENCE_COUNT),
  clSetContextDestructorCallback: onDestruction,

  clCreateCommandQueue: (client, context, device, bits) => createQueue(client, context, device, bits ?? 0, []),
  clCreateCommandQueueWithProperties(client, context, device, list) {
    const properties = propertyMap<number>(list, [C.CL_QUEUE_PROPERTIES, C.CL_QUEUE_SIZE], C.CL_INVALID_VALUE);
    return createQueue(client, context, device, properties.get(C.CL_QUEUE_PROPERTIES) ?? 0, list ?? []);
  },
  clRetainCommandQueue: retain,
  clReleaseCommandQueue: releaser(C.CL_INVALID_COMMAND_QUEUE),
  clGetCommandQueueInfo: (client, queue, name) => info(client, queue, name, C.CL_QUEUE_REFERENCE_COUNT),
  clFlush(client, queue) {
    client.session.post(["clFlush", queue]);
    client.session.seal();
  },
  clFinish(client, queue) {
    requireReadsCanLand(client, [queue]);
    return waitOn(client, [queue], client.ask(["clFinish", queue]));
  },

  clCreateSampler: createSampler,
  clCreateSamplerWithProperties(client, context, list) {
    const names = [C.CL_SAMPLER_NORMALIZED_COORDS, C.CL_SAMPLER_ADDRESSING_MODE, C.CL_SAMPLER_FILTER_MODE];
    const properties = propertyMap<number>(list, names, C.CL_INVALID_VALUE);
    const [normalized = 1, addressing = C.CL_ADDRESS_CLAMP, filter = C.CL_FILTER_NEAREST] = names.map((name) =>
      properties.get(name),
    );
    return createSampler(client, context, normalized !== 0, addressing, filter, list ?? []);
  },
  clRetainSampler: retain,
  clReleaseSampler: releaser(C.CL_INVALID_SAMPLER),
  clGetSamplerInfo: (client, sampler, name) => info(client, sampler, name, C.CL_SAMPLER_REFERENCE_COUNT),
} satisfies Partial<Handlers>;
