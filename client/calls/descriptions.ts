/** The values that the calls take and return, where they hold handles. */
import type { CLDevice, CLMem, CLSampler } from "./handles.ts";
import type { DeviceFacts, HostData } from "./values.ts";

export type ArgumentValue =
  CLMem | CLSampler | number | bigint | boolean | readonly (number | bigint)[] | HostData | null;

export interface ImageDescription {
  /** `CL_MEM_OBJECT_IMAGE2D` and so on. */
  type: number;
  width: number;
  height?: number;
  depth?: number;
  arraySize?: number;
  /** The layout of the initial data; 0 means tightly packed. */
  rowPitch?: number;
  slicePitch?: number;
  /** The storage of a `CL_MEM_OBJECT_IMAGE1D_BUFFER`. */
  buffer?: CLMem | null;
}

export interface DeviceDescription extends DeviceFacts {
  /** The device as the C-named calls know it. */
  readonly handle: CLDevice;
}
