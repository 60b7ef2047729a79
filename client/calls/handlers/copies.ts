/** Commands that stay on the device. */

import type { Result } from "../../session/pending.ts";
import type { WireCall } from "../../wire/generated/call-names.ts";
import * as C from "../../wire/generated/constants.ts";
import { bytesOf } from "../arrays.ts";
import type { Client } from "../client.ts";
import type { Handlers } from "../generated/handlers.ts";
import type { CLCommandQueue, CLEvent } from "../handles.ts";
import { copyKey, fillKey } from "../memo.ts";
import { enqueue } from "./common.ts";

/** The handler of a call that goes on the wire as it is. */
export function forward(
  name: WireCall,
  type: number,
): (client: Client, queue: CLCommandQueue, ...rest: unknown[]) => Result<void> {
  return (client, queue, ...rest) => {
    const [waitList, event] = rest.splice(-2) as [CLEvent[] | null, CLEvent | null];
    return enqueue(client, { queue, waitList, event, type }, [name, queue, ...rest]);
  };
}

export const copyHandlers = {
  clEnqueueCopyBuffer(client, queue, source, target, sourceOffset, targetOffset, size, waitList, event) {
    return enqueue(
      client,
      { queue, waitList, event, type: C.CL_COMMAND_COPY_BUFFER },
      ["clEnqueueCopyBuffer", queue, source, target, sourceOffset, targetOffset, size],
      copyKey(queue, source, target, sourceOffset, targetOffset, size) ?? undefined,
    );
  },
  clEnqueueFillBuffer(client, queue, buffer, pattern, offset, size, waitList, event) {
    const bytes = bytesOf(pattern);
    return enqueue(
      client,
      { queue, waitList, event, type: C.CL_COMMAND_FILL_BUFFER },
      ["clEnqueueFillBuffer", queue, buffer, bytes, offset, size],
      fillKey(queue, buffer, bytes.length, offset, size),
    );
  },
  clEnqueueCopyBufferRect: forward("clEnqueueCopyBufferRect", C.CL_COMMAND_COPY_BUFFER_RECT),
  clEnqueueCopyImage: forward("clEnqueueCopyImage", C.CL_COMMAND_COPY_IMAGE),
  clEnqueueCopyImageToBuffer: forward("clEnqueueCopyImageToBuffer", C.CL_COMMAND_COPY_IMAGE_TO_BUFFER),
  clEnqueueCopyBufferToImage: forward("clEnqueueCopyBufferToImage", C.CL_COMMAND_COPY_BUFFER_TO_IMAGE),
  clEnqueueFillImage: forward("clEnqueueFillImage", C.CL_COMMAND_FILL_IMAGE),
  clEnqueueMigrateMemObjects: forward("clEnqueueMigrateMemObjects", C.CL_COMMAND_MIGRATE_MEM_OBJECTS),
} satisfies Partial<Handlers>;
