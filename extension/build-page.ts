/** Bundles the script that runs in the page's world. */
export async function buildPage(): Promise<string> {
  return "";
}
