// Preact, and an element factory for each HTML tag. Strings become text nodes, so data is never parsed as markup.
export const { h, render, Fragment } = globalThis.preact;
export const { useEffect, useRef, useState } = globalThis.preactHooks;

/** Each factory takes optional attributes and then children: `p({ class: 'muted' }, 'Text')` or `p('Text')`. */
export const tags = new Proxy({}, {
  get: (_, tag) => (...args) => (args[0]?.constructor === Object ? h(tag, ...args) : h(tag, null, ...args)),
});

/** Listens to an event on the window while the component is mounted. */
export function useWindowEvent(type, listener) {
  const listenerRef = useRef();
  listenerRef.current = listener;
  useEffect(() => {
    const handleEvent = (event) => listenerRef.current(event);
    addEventListener(type, handleEvent);
    return () => removeEventListener(type, handleEvent);
  }, [type]);
}

export const emitEvent = (type, detail) => dispatchEvent(new CustomEvent(type, { detail }));
