// What Babel's lowered classes call. Its own versions also serve engines from before ES2015, at several times the size.

function _babel_inherits(child, parent) {
  Object.setPrototypeOf(child.prototype, parent?.prototype ?? null);
  if (parent) Object.setPrototypeOf(child, parent);
}

function _babel_createClass(made, accessors, statics) {
  for (const it of accessors ?? []) Object.defineProperty(made.prototype, it.key, { configurable: true, ...it });
  for (const it of statics ?? []) Object.defineProperty(made, it.key, { configurable: true, ...it });
  return made;
}

function _babel_wrapNativeSuper(native) {
  function Wrapper(...given) {
    return Object.setPrototypeOf(new native(...given), Object.getPrototypeOf(this));
  }
  _babel_inherits(Wrapper, native);
  return Wrapper;
}
