/** Runs in the page's world on sites that are set to "off", before or after PageCL's page script. */
if ("pagecl" in window) {
  for (const holder of [Window.prototype, window]) {
    for (const name of Object.getOwnPropertyNames(holder)) {
      if (/^(cl|pagecl|webcl|WebCL\w*)$/.test(name)) Reflect.deleteProperty(holder, name);
    }
  }
} else {
  Reflect.defineProperty(window, Symbol.for("pagecl.off"), { value: true, configurable: true });
}
