import { useInsertionEffect, useRef } from "react";

/** The value of the latest committed render, for effects that must not run again when it changes. */
export function useLatest<Value>(value: Value): { readonly current: Value } {
  const ref = useRef(value);
  // This runs before every other effect and, unlike a layout effect, raises no warning on a React 18 server.
  useInsertionEffect(() => {
    ref.current = value;
  });
  return ref;
}
