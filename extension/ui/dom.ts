/** Helpers of the extension's pages. Whatever comes from a site or a driver is set as text. */

export function find<Found extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document): Found {
  const element = root.querySelector<Found>(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

/** The elements of a file of markup that several pages share. */
export function parse(markup: string): Element[] {
  return [...new DOMParser().parseFromString(`<body>${markup}`, "text/html").body.children];
}

/** A copy of a template, with the text of each `data-field` filled in. */
export function instantiate(selector: string, fields: Record<string, string>): DocumentFragment {
  const copy = document.importNode(find<HTMLTemplateElement>(selector).content, true);
  for (const [name, text] of Object.entries(fields)) find(`[data-field=${name}]`, copy).textContent = text;
  return copy;
}

/** Shows a message, with its `commands` set as code. */
export function showMessage(element: HTMLElement, message: string): void {
  const parts = message.split("`").map((text, index) => {
    return index % 2 === 0 ? text : Object.assign(document.createElement("code"), { textContent: text });
  });
  element.replaceChildren(...parts);
  element.hidden = message === "";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
