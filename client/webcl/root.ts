/** The `webcl` object. */
import { CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_DEFAULT } from "../wire/generated/constants.ts";
import { Context } from "./context.ts";
import { isSequence, toOptionalCallback, toSequence } from "./convert.ts";
import { commonExtensions, Device, enableOn, Platform, platforms, toDevice, toDeviceType } from "./devices.ts";
import { toWaitList } from "./events.ts";
import { releaseWhere, unwrap, Wrapper, wrapperOf } from "./objects.ts";
import { paintArrived } from "./pictures.ts";
import { asyncCalls, calls, fail, invoke, refuseInCallback, whenEnded } from "./runtime.ts";

/** The argument of `createContext` in drafts of the specification, which many pages were written to. */
interface DraftProperties {
  devices?: unknown;
  platform?: unknown;
  deviceType?: unknown;
}

function allDevices(): Device[] {
  return platforms().flatMap((platform) => platform.devices());
}

function devicesOnPlatform(platform: unknown, deviceType: unknown): Device[] {
  return unwrap(Platform, platform, "The platform", "INVALID_PLATFORM").getDevices(
    deviceType ?? CL_DEVICE_TYPE_DEFAULT,
  );
}

function devicesOfType(type: number): Device[] {
  const [first] = calls.clGetDeviceIDs(null, type);
  const platform = allDevices().find(({ handle }) => handle === first)?.platform;
  return platform?.devices(type) ?? [];
}

function chooseDevices(first: unknown, deviceType: unknown): Device[] {
  if (wrapperOf(Platform, first)) return devicesOnPlatform(first, deviceType);
  if (wrapperOf(Device, first)) return [toDevice(first)];
  if (isSequence(first)) return [...first].map(toDevice);
  if (deviceType !== undefined) return devicesOnPlatform(first, deviceType);

  const draft: DraftProperties = Object(first);
  if (draft.devices != null) return chooseDevices(draft.devices, undefined);
  if (draft.platform != null) return devicesOnPlatform(draft.platform, draft.deviceType);
  if (draft.deviceType != null) return devicesOfType(toDeviceType(draft.deviceType));

  const type = toDeviceType(first ?? CL_DEVICE_TYPE_DEFAULT);
  if (type === CL_DEVICE_TYPE_ALL) fail("INVALID_DEVICE_TYPE", "DEVICE_TYPE_ALL needs a platform before it.");
  return devicesOfType(type);
}

export class Root extends Wrapper {
  getPlatforms(): Platform[] {
    return platforms();
  }

  createContext(first: unknown, deviceType: unknown): Context {
    refuseInCallback("createContext");
    const devices = [...new Set(chooseDevices(first, deviceType))];
    if (devices.length === 0) fail("INVALID_VALUE", "The list of devices is empty.");
    if (devices.some((device) => device.platform !== devices[0]?.platform)) {
      fail("INVALID_DEVICE", "The devices of a context must be on one platform.");
    }
    return new Context(devices);
  }

  getSupportedExtensions(): string[] {
    return commonExtensions(allDevices());
  }

  enableExtension(name: unknown): boolean {
    return enableOn(allDevices(), name);
  }

  waitForEvents(eventWaitList: unknown, whenFinished: unknown): void {
    const list = toSequence(eventWaitList, "eventWaitList");
    const callback = toOptionalCallback(whenFinished);
    if (!callback) refuseInCallback("waitForEvents without a callback");
    if (list.length === 0) fail("INVALID_VALUE", "eventWaitList is empty.");
    const events = toWaitList(list, null, callback ? "later" : "now");
    const handles = events.map((event) => event.handle);
    if (callback) {
      whenEnded(asyncCalls.clWaitForEvents(handles), () => {
        paintArrived();
        if (!events.some((event) => event.released)) invoke(callback);
      });
    } else {
      calls.clWaitForEvents(handles);
      paintArrived();
    }
  }

  releaseAll(): void {
    releaseWhere((resource) => resource.context !== null);
  }
}
