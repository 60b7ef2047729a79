/** Platforms and devices. The host describes them all in one reply. */

import { fail } from "../../session/errors.ts";
import { after, orUndo, type Result } from "../../session/pending.ts";
import * as C from "../../wire/generated/constants.ts";
import type { Client } from "../client.ts";
import type { Handlers } from "../generated/handlers.ts";
import { CLDevice, CLPlatform, Lease } from "../handles.ts";
import type { DeviceDescription } from "../values.ts";
import { ID_BLOCK, info, newLease, release, retain } from "./common.ts";

interface PlatformReport {
  id: number;
  name: string;
  devices: (Omit<DeviceDescription, "handle" | "index" | "platform" | "extensions"> & {
    id: number;
    typeBits: number;
    extensions: string;
  })[];
}

const NO_DRIVER =
  "this machine has no OpenCL driver. Install your GPU vendor's, or PoCL for the CPU (on Debian and Ubuntu: sudo apt install pocl-opencl-icd), then run pagecl doctor";
const DEVICE_TYPE_BITS = 0x1f;

function adopt(client: Client, reports: PlatformReport[]): CLPlatform[] {
  const { session } = client;
  let index = 0;
  return reports.map((report) => {
    const platform = new CLPlatform(new Lease(session, report.id));
    for (const { id, typeBits, extensions, ...rest } of report.devices) {
      const handle = new CLDevice(new Lease(session, id)).know({
        [C.CL_DEVICE_PLATFORM]: platform,
        [C.CL_DEVICE_PARENT_DEVICE]: null,
        [C.CL_DEVICE_NAME]: rest.name,
        [C.CL_DEVICE_TYPE]: typeBits,
      });
      const list = Object.freeze(extensions.split(" ").filter(Boolean));
      const description = Object.freeze({ ...rest, handle, index: index++, platform: report.name, extensions: list });
      platform.devices.push({ description, typeBits });
    }
    return platform;
  });
}

export function listPlatforms(client: Client): Result<CLPlatform[]> {
  const known =
    client.platforms ??
    after(client.session.ask<PlatformReport[]>(["describe"]), (reports) => {
      client.platforms ??= adopt(client, reports);
      return client.platforms;
    });
  return after(known, (platforms) =>
    platforms.length > 0 ? [...platforms] : fail(C.CL_PLATFORM_NOT_FOUND_KHR, NO_DRIVER),
  );
}

/** Without a platform, the first one that has such a device. */
export function findDevices(client: Client, platform: CLPlatform | null, type: number): Result<CLDevice[]> {
  if (type !== C.CL_DEVICE_TYPE_ALL && (type === 0 || type > DEVICE_TYPE_BITS)) {
    fail(C.CL_INVALID_DEVICE_TYPE, `type ${type} is not made of CL_DEVICE_TYPE_... bits`);
  }
  return after(platform ? [platform] : listPlatforms(client), (platforms) => {
    for (const { devices } of platforms) {
      const found = devices.filter(
        ({ typeBits }, index) => (typeBits | (index === 0 ? C.CL_DEVICE_TYPE_DEFAULT : 0)) & type,
      );
      if (found.length > 0) return found.map(({ description }) => description.handle);
    }
    const present = platforms.flatMap(({ devices }) => devices.map(({ description }) => description.type));
    return fail(C.CL_DEVICE_NOT_FOUND, `there is no device of type ${type}; there is: ${present.join(", ") || "none"}`);
  });
}

export const platformHandlers = {
  clGetPlatformIDs: listPlatforms,
  clGetPlatformInfo: (client, platform, name) =>
    info(client, platform, name, null, ["clGetPlatformInfo", platform, name]),
  clGetDeviceIDs: findDevices,
  clGetDeviceInfo: (client, device, name) =>
    info(client, device, name, C.CL_DEVICE_REFERENCE_COUNT, ["clGetDeviceInfo", device, name]),
  clCreateSubDevices(client, parent, properties) {
    const first = newLease(client, ID_BLOCK);
    const facts = {
      [C.CL_DEVICE_PLATFORM]: parent.facts.get(C.CL_DEVICE_PLATFORM),
      [C.CL_DEVICE_PARENT_DEVICE]: parent,
    };
    const count = client.session.ask<number>(["createSubDevices", first.id, parent, properties]);
    return after(
      orUndo(count, () => first.release()),
      (length) =>
        Array.from({ length }, (_, index) => new CLDevice(new Lease(first.session, first.id + index)).know(facts)),
    );
  },
  clRetainDevice: retain,
  clReleaseDevice: release,
  clGetDeviceAndHostTimer: (client, device) => client.session.ask(["clGetDeviceAndHostTimer", device]),
  clGetHostTimer: (client, device) => client.session.ask(["clGetHostTimer", device]),
} satisfies Partial<Handlers>;
