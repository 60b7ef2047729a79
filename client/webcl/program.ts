/** WebCLProgram. */

import type { CLKernel, CLProgram } from "../calls/handles.ts";
import { CLError } from "../session/errors.ts";
import * as CL from "../wire/generated/constants.ts";
import { toOptionalCallback, toQuery, toSequence } from "./convert.ts";
import type { Owner } from "./devices.ts";
import { Device, type Extension, isEnabled } from "./devices.ts";
import { Kernel } from "./kernel.ts";
import { checkOptions, NOT_ENABLED, restrict } from "./language.ts";
import { Resource, wrapperOf } from "./objects.ts";
import { asyncCalls, calls, fail, invoke, refuseInCallback, whenEnded } from "./runtime.ts";

function isBuildFailure(error: unknown): error is CLError {
  return error instanceof CLError && error.code === CL.CL_BUILD_PROGRAM_FAILURE;
}

export class Program extends Resource<CLProgram> {
  readonly invalid = "INVALID_PROGRAM";
  /** How many of its kernels are not released. */
  kernels = 0;
  /** The text that the driver has. It depends on the extensions that are enabled when the program is built. */
  private restricted: string;
  private options = "";
  private building = false;
  /** Why WebCL rejects a program that the driver has built. */
  private refusal = "";

  constructor(
    override readonly context: Owner,
    private readonly source: string,
  ) {
    const restricted = restrict(source, (name) => isEnabled(context.devices, name));
    super(calls.clCreateProgramWithSource(context.handle, restricted), context);
    this.restricted = restricted;
  }

  getInfo(query: unknown): unknown {
    const name = toQuery(query, CL.CL_PROGRAM_CONTEXT, CL.CL_PROGRAM_SOURCE);
    return name === CL.CL_PROGRAM_SOURCE ? this.source : calls.clGetProgramInfo(this.handle, name);
  }

  getBuildInfo(device: unknown, query: unknown): unknown {
    const { handle } = this.context.toOwnDevice(device);
    const name = toQuery(query, CL.CL_PROGRAM_BUILD_STATUS, CL.CL_PROGRAM_BUILD_LOG);
    if (Number(name) === CL.CL_PROGRAM_BUILD_OPTIONS) return this.options;
    if (this.refusal) return name === CL.CL_PROGRAM_BUILD_STATUS ? CL.CL_BUILD_ERROR : this.refusal;
    return calls.clGetProgramBuildInfo(this.handle, handle, name);
  }

  private toDevices(devices: unknown): Device[] {
    if (devices == null) return this.context.devices;
    const list = wrapperOf(Device, devices) ? [devices] : toSequence(devices, "devices");
    if (list.length === 0) fail("INVALID_VALUE", "The list of devices is empty. Pass null to build for all of them.");
    return list.map((device) => this.context.toOwnDevice(device));
  }

  build(devices: unknown, options: unknown, whenFinished: unknown): void {
    const callback = toOptionalCallback(whenFinished);
    const targets = this.toDevices(devices);
    const text = `${options ?? ""}`;
    checkOptions(text);
    if (!callback) refuseInCallback("build without a callback");
    if (this.building) fail("INVALID_OPERATION", "The program's last build has not finished.");
    if (this.kernels > 0) fail("INVALID_OPERATION", "Release the program's kernels before building it again.");

    const enabled = (name: Extension) => isEnabled(targets, name);
    this.useSource(restrict(this.source, enabled));
    this.options = text;
    this.refusal = "";
    const build = [this.handle, targets.map((device) => device.handle), restrict(text, enabled)] as const;
    if (callback) {
      this.buildLater(asyncCalls.clBuildProgram(...build), callback);
      return;
    }
    try {
      calls.clBuildProgram(...build);
    } catch (error) {
      if (isBuildFailure(error) && error.log?.includes(NOT_ENABLED)) fail("WEBCL_EXTENSION_NOT_ENABLED", error.message);
      throw error;
    }
    this.refuseStructs();
    if (this.refusal) fail("BUILD_PROGRAM_FAILURE", this.refusal);
  }

  private useSource(restricted: string): void {
    if (restricted === this.restricted) return;
    const old = this.handle;
    this.replaceHandle(calls.clCreateProgramWithSource(this.context.handle, restricted));
    this.restricted = restricted;
    calls.clReleaseProgram(old);
  }

  private buildLater(build: Promise<unknown>, callback: () => void): void {
    this.building = true;
    const judged = build.then(
      () => this.released || this.refuseStructs(),
      (error) => isBuildFailure(error) || Promise.reject(error),
    );
    whenEnded(judged, () => {
      this.building = false;
      if (!this.released) invoke(callback);
    });
  }

  /** Only the compiler can tell a typedef of a structure from one of a number, so this runs after the build. */
  private refuseStructs(): void {
    if (!/\b(struct|union)\b/.test(this.source)) return;
    for (const kernel of calls.clCreateKernelsInProgram(this.handle)) {
      const struct = calls.getKernelParameters(kernel).find(({ kind }) => kind === "struct");
      if (struct) {
        const name = calls.clGetKernelInfo(kernel, CL.CL_KERNEL_FUNCTION_NAME);
        this.refusal += `error: parameter '${struct.name}' of kernel '${name}' is a structure. WebCL only takes a pointer to one.\n`;
      }
      calls.clReleaseKernel(kernel);
    }
  }

  private requireExecutable(): void {
    if (this.refusal) fail("INVALID_PROGRAM_EXECUTABLE", `The build failed: ${this.refusal}`);
  }

  private attach(handle: CLKernel): Kernel {
    this.kernels++;
    return new Kernel(handle, this);
  }

  createKernel(kernelName: unknown): Kernel {
    this.requireExecutable();
    return this.attach(calls.clCreateKernel(this.handle, `${kernelName}`));
  }

  createKernelsInProgram(): Kernel[] {
    this.requireExecutable();
    return calls.clCreateKernelsInProgram(this.handle).map((handle) => this.attach(handle));
  }

  protected free(): void {
    calls.clReleaseProgram(this.handle);
  }
}
