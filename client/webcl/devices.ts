/** WebCLPlatform and WebCLDevice, and which extensions are enabled on them. */

import type { CLContext, CLDevice, CLPlatform } from "../calls/handles.ts";
import * as CL from "../wire/generated/constants.ts";
import { hex, toEnum, toQuery } from "./convert.ts";
import { type Resource, unwrap, Wrapper, wrapperOfHandle } from "./objects.ts";
import { calls, fail } from "./runtime.ts";

const EXTENSIONS = ["KHR_fp64", "KHR_fp16", "WEBCL_html_image"] as const;
export type Extension = (typeof EXTENSIONS)[number];

const PROFILE = "WEBCL_PROFILE";
const VERSION = "WebCL 1.0";

export function commonExtensions(devices: Device[]): Extension[] {
  return EXTENSIONS.filter((name) => devices.length > 0 && devices.every((device) => device.supports(name)));
}

/** Enables an extension on all of the devices or on none. OpenCL's name for it is taken too. */
export function enableOn(devices: Device[], extensionName: unknown): boolean {
  const wanted = `${extensionName}`.toLowerCase().replace(/^cl_/, "");
  const name = commonExtensions(devices).find((offered) => offered.toLowerCase() === wanted);
  if (name) for (const device of devices) device.enabled.add(name);
  return name !== undefined;
}

export function isEnabled(devices: Device[], name: Extension): boolean {
  return devices.every((device) => device.enabled.has(name));
}

export function toDeviceType(value: unknown): number {
  const type = toEnum(value);
  const known =
    CL.CL_DEVICE_TYPE_DEFAULT | CL.CL_DEVICE_TYPE_CPU | CL.CL_DEVICE_TYPE_GPU | CL.CL_DEVICE_TYPE_ACCELERATOR;
  if (type !== CL.CL_DEVICE_TYPE_ALL && (type === 0 || type > known)) {
    fail("INVALID_DEVICE_TYPE", `${hex(type)} is not a device type.`);
  }
  return type;
}

export function toDevice(value: unknown): Device {
  return unwrap(Device, value, "The device", "INVALID_DEVICE");
}

export function platforms(): Platform[] {
  return calls.clGetPlatformIDs().map((handle) => wrapperOfHandle<Platform>(handle) ?? new Platform(handle));
}

export class Platform extends Wrapper<CLPlatform> {
  /** Like `getDevices`, but an empty list is no error. */
  devices(type: number = CL.CL_DEVICE_TYPE_ALL): Device[] {
    try {
      return this.getDevices(type);
    } catch (error) {
      if ((error as Error).name === "CL_DEVICE_NOT_FOUND") return [];
      throw error;
    }
  }

  getDevices(deviceType: unknown = CL.CL_DEVICE_TYPE_ALL): Device[] {
    const handles = calls.clGetDeviceIDs(this.handle, toDeviceType(deviceType));
    return handles.map((handle) => wrapperOfHandle<Device>(handle) ?? new Device(handle, this));
  }

  getInfo(query: unknown): unknown {
    const name = toQuery(query, CL.CL_PLATFORM_PROFILE, CL.CL_PLATFORM_EXTENSIONS);
    if (name === CL.CL_PLATFORM_PROFILE) return PROFILE;
    const value = calls.clGetPlatformInfo(this.handle, name);
    return Number(name) === CL.CL_PLATFORM_VERSION ? `${VERSION} (${value})` : value;
  }

  getSupportedExtensions(): Extension[] {
    return commonExtensions(this.devices());
  }

  enableExtension(name: unknown): boolean {
    return enableOn(this.devices(), name);
  }
}

export class Device extends Wrapper<CLDevice> {
  readonly enabled = new Set<Extension>();

  constructor(
    handle: CLDevice,
    readonly platform: Platform,
  ) {
    super(handle);
  }

  supports(name: Extension): boolean {
    if (name === "WEBCL_html_image") return true;
    return calls.clGetDeviceInfo(this.handle, CL.CL_DEVICE_EXTENSIONS).split(" ").includes(`cl_${name.toLowerCase()}`);
  }

  getInfo(query: unknown): unknown {
    const name = toQuery(query, CL.CL_DEVICE_TYPE, CL.CL_DEVICE_OPENCL_C_VERSION);
    const value = calls.clGetDeviceInfo(this.handle, name);
    switch (Number(name)) {
      case CL.CL_DEVICE_PROFILE:
        return PROFILE;
      case CL.CL_DEVICE_VERSION:
        return `${VERSION} (${value})`;
      case CL.CL_DEVICE_OPENCL_C_VERSION:
        return `WebCL C 1.0 (${value})`;
      case CL.CL_DEVICE_TYPE:
        return Number(value) & ~CL.CL_DEVICE_TYPE_DEFAULT;
      case CL.CL_DEVICE_EXECUTION_CAPABILITIES:
        return CL.CL_EXEC_KERNEL;
      case CL.CL_DEVICE_SINGLE_FP_CONFIG:
        return Number(value) & ~CL.CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
      case CL.CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
      case CL.CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE:
        return this.enabled.has("KHR_fp64") ? value : 0;
      case CL.CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF:
      case CL.CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF:
        return this.enabled.has("KHR_fp16") ? value : 0;
      default:
        return value;
    }
  }

  getSupportedExtensions(): Extension[] {
    return commonExtensions([this]);
  }

  enableExtension(name: unknown): boolean {
    return enableOn([this], name);
  }
}

/** The parts of a WebCL context that the objects in it need. */
export interface Owner extends Resource<CLContext> {
  readonly devices: Device[];
  /** The argument as one of the context's devices. */
  toOwnDevice(value: unknown): Device;
}
