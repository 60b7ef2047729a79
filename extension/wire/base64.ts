/** Frames on the port. */

import { BytesPayload, NO_DATA, type Payload } from "../../client/wire/frames.ts";
import type { PortFrame } from "./bridge.ts";

/** Both browsers have these, and TypeScript's library does not yet. */
interface Encodable {
  toBase64(): string;
}
interface Decoder {
  fromBase64(text: string): Uint8Array;
}

export function toPortFrame(text: string, data: Payload): PortFrame {
  return { type: "frame", text, data: data.size > 0 ? (data.bytes() as Uint8Array & Encodable).toBase64() : "" };
}

export function payloadOf({ data }: PortFrame): Payload {
  return data ? new BytesPayload((Uint8Array as Uint8ArrayConstructor & Decoder).fromBase64(data)) : NO_DATA;
}
