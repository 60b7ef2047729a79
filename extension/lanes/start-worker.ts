/** Starts one of PageCL's own Workers from its source, also under Trusted Types. */

interface TrustedTypes {
  createPolicy(name: string, rules: { createScriptURL(url: string): string }): { createScriptURL(url: string): string };
}

const urls = new Map<string, string>();
let policy: ReturnType<TrustedTypes["createPolicy"]> | undefined;

/** Throws if the page's policy allows no `blob:` Worker. */
export function startWorker(source: string): Worker {
  const url = urls.get(source) ?? URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  urls.set(source, url);
  try {
    return new Worker(policy?.createScriptURL(url) ?? url, { name: "PageCL" });
  } catch (error) {
    const { trustedTypes } = globalThis as { trustedTypes?: TrustedTypes };
    if (!trustedTypes || policy) throw error;
    policy = trustedTypes.createPolicy("pagecl", { createScriptURL: (url) => url });
    return startWorker(source);
  }
}
