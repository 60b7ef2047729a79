// What libraries of the 2000s did to the built-ins, for code that is not theirs to trip over.
Array.prototype.toJSON = () => "an array";
Array.prototype.reduce = function () {
  return this.length > 1 ? this : this[0];
};
Array.prototype.entries = Array.prototype.slice;
Array.from = (list) => Array.prototype.slice.call(list);
Object.prototype.toJSONString = () => "an object";
Object.defineProperty(Object.prototype, "toJSON", { value: () => "an object", writable: true });
for (const name of ["Map", "Set", "JSON", "CustomEvent"]) window[name] = {};
