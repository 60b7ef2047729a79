/** Khronos WebCL 1.0 over the C-named calls: the interfaces that a page sees. */
import type { CL } from "../everyday/types.ts";
import { constants } from "./constants.ts";
import { Context } from "./context.ts";
import { Device, Platform } from "./devices.ts";
import { Event, UserEvent } from "./events.ts";
import { Kernel } from "./kernel.ts";
import { Buffer, Image, MemoryObject, Sampler, toImageDescriptor } from "./memory.ts";
import { type Class, prototypes, toPage, type Wrapper, wrapperOf } from "./objects.ts";
import { Program } from "./program.ts";
import { CommandQueue } from "./queue.ts";
import { Root } from "./root.ts";
import { calls, translate, useClient, WebCLException } from "./runtime.ts";

type Method = (...values: unknown[]) => unknown;
type Interface = { new (): object; prototype: object };

/** Each operation, with the number of arguments that its shortest overload needs. */
type Operations<Instance> = { [Name in keyof Instance]?: number };

function nameInterface(type: Interface, name: string): void {
  Object.defineProperty(type, "name", { value: name });
  Object.defineProperty(type.prototype, Symbol.toStringTag, { value: name, configurable: true });
}

function operation(type: Class<Wrapper>, owner: string, name: string, length: number): Method {
  const method: Method = type.prototype[name];
  // Releasing a released object is allowed, and does nothing.
  const needsLiveObject = !name.startsWith("release");
  function call(this: unknown, ...values: unknown[]): unknown {
    const self = wrapperOf(type, this);
    if (!self) throw new TypeError(`${name} was called on an object that is not a ${owner}.`);
    if (values.length < length) {
      throw new TypeError(`${owner}.${name} needs at least ${length} arguments, and got ${values.length}.`);
    }
    try {
      if (needsLiveObject) self.check(values);
      return toPage(method.apply(self, values));
    } catch (error) {
      throw translate(error);
    }
  }
  return Object.defineProperties(call, { name: { value: name }, length: { value: length } });
}

function defineInterface<Instance extends Wrapper>(
  name: string,
  type: Class<Instance>,
  operations: Operations<Instance>,
  parent?: Interface,
): Interface {
  const visible = class {
    constructor() {
      if (type.prototype !== Event.prototype) throw new TypeError(`${name} has no constructor.`);
      new Event(calls.createEvent(), null, this);
    }
  };
  nameInterface(visible, name);
  if (parent) {
    Object.setPrototypeOf(visible, parent);
    Object.setPrototypeOf(visible.prototype, parent.prototype);
  }
  for (const [key, length] of Object.entries(operations)) {
    Object.assign(visible.prototype, { [key]: operation(type, name, key, length) });
  }
  prototypes.set(type, visible.prototype);
  return visible;
}

/** The specification has only a dictionary, but pages that were written for Nokia's WebCL construct one. */
class WebCLImageDescriptor {
  constructor() {
    Object.assign(this, toImageDescriptor({}));
  }
}

/** The globals, by name. Nothing reaches the host until a page calls one of them. */
export function createWebCL(cl: CL): Record<string, unknown> {
  useClient(cl);
  nameInterface(WebCLException, "WebCLException");
  nameInterface(WebCLImageDescriptor, "WebCLImageDescriptor");
  const extensible = { getSupportedExtensions: 0, enableExtension: 1 };
  const releasable = { getInfo: 1, release: 0 };
  const entryPoints = { ...extensible, getPlatforms: 0, createContext: 0, waitForEvents: 1, releaseAll: 0 };

  const WebCL = defineInterface("WebCL", Root, entryPoints);
  const webcl = new Root(cl).pageObject as Record<string, Method>;
  for (const [name, value] of Object.entries(constants())) {
    for (const holder of [WebCL, WebCL.prototype]) Object.defineProperty(holder, name, { value, enumerable: true });
  }
  // Before the specification settled, `WebCL` was the entry point, and pages still call it.
  for (const name of Object.keys(entryPoints)) Object.assign(WebCL, { [name]: webcl[name]?.bind(webcl) });

  const memoryObject = defineInterface("WebCLMemoryObject", MemoryObject, releasable);
  const event = defineInterface("WebCLEvent", Event, { ...releasable, getProfilingInfo: 1, setCallback: 2 });
  const interfaces = [
    WebCL,
    WebCLException,
    WebCLImageDescriptor,
    memoryObject,
    event,
    defineInterface("WebCLPlatform", Platform, { ...extensible, getInfo: 1, getDevices: 0 }),
    defineInterface("WebCLDevice", Device, { ...extensible, getInfo: 1 }),
    defineInterface("WebCLContext", Context, {
      ...releasable,
      createBuffer: 2,
      createCommandQueue: 0,
      createImage: 2,
      createProgram: 1,
      createSampler: 3,
      createUserEvent: 0,
      getSupportedImageFormats: 0,
      releaseAll: 0,
    }),
    defineInterface("WebCLCommandQueue", CommandQueue, {
      ...releasable,
      enqueueCopyBuffer: 5,
      enqueueCopyBufferRect: 9,
      enqueueCopyImage: 5,
      enqueueCopyImageToBuffer: 5,
      enqueueCopyBufferToImage: 5,
      enqueueReadBuffer: 5,
      enqueueReadBufferRect: 8,
      enqueueReadImage: 5,
      enqueueWriteBuffer: 4,
      enqueueWriteBufferRect: 8,
      enqueueWriteImage: 5,
      enqueueNDRangeKernel: 4,
      enqueueMarker: 1,
      enqueueBarrier: 0,
      enqueueWaitForEvents: 1,
      finish: 0,
      flush: 0,
    }),
    defineInterface("WebCLBuffer", Buffer, { createSubBuffer: 3 }, memoryObject),
    defineInterface("WebCLImage", Image, { getInfo: 0 }, memoryObject),
    defineInterface("WebCLSampler", Sampler, releasable),
    defineInterface("WebCLProgram", Program, {
      ...releasable,
      getBuildInfo: 2,
      build: 0,
      createKernel: 1,
      createKernelsInProgram: 0,
    }),
    defineInterface("WebCLKernel", Kernel, { ...releasable, getWorkGroupInfo: 2, getArgInfo: 1, setArg: 2 }),
    defineInterface("WebCLUserEvent", UserEvent, { setStatus: 1 }, event),
  ];
  return { webcl, ...Object.fromEntries(interfaces.map((type) => [type.name, type])) };
}
