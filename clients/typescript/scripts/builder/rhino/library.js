// The parts of ES2020's library that Rhino 1.7.14 lacks, or gets wrong. It goes before the engine.

function polyfill(owner, name, value) {
  if (!owner[name]) Object.defineProperty(owner, name, { value });
}

polyfill(Array.prototype, "flatMap", function (each) {
  return Array.prototype.concat.apply([], this.map(each));
});
polyfill(Array.prototype, "flat", function (depth = 1) {
  return depth < 1 ? this.slice() : this.flatMap((item) => (Array.isArray(item) ? item.flat(depth - 1) : [item]));
});
polyfill(Set.prototype, "keys", Set.prototype.values);

// Rhino's own cannot be subclassed: `instanceof` fails on the result.
// biome-ignore lint/suspicious/noShadowRestrictedNames: that is the point
function Error(message) {
  this.message = message;
}
Error.prototype = Object.create(globalThis.Error.prototype);

// Rhino's own passes over a member that is `undefined`, which is how the engine takes one out of a copy.
Object.assign = (target, ...sources) => {
  for (const source of sources) for (const name of Object.keys(source ?? {})) target[name] = source[name];
  return target;
};

// Rhino's own stores a name such as "9" where no read finds it.
Object.fromEntries = (entries) => {
  const made = {};
  for (const [name, value] of entries) made[name] = value;
  return made;
};
