/** The offscreen document's script. */
import { BLOB_CHANNEL, type BlobRequest } from "./blob-urls.ts";

const channel = new BroadcastChannel(BLOB_CHANNEL);
channel.onmessage = ({ data }: MessageEvent<BlobRequest>) => {
  if (typeof data === "string") URL.revokeObjectURL(data);
  else channel.postMessage(URL.createObjectURL(data));
};
