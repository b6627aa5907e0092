const PREFERS_DARK = "(prefers-color-scheme: dark)";

/** The scheme that the page's CSS `color-scheme` sets at `element`. If it allows both or says nothing, the user's. */
export function colourSchemeAt(element: Element | undefined = globalThis.document?.documentElement): "light" | "dark" {
  const window = element?.ownerDocument.defaultView;
  if (!element || !window) return "dark";
  const allowed = window.getComputedStyle(element).getPropertyValue("color-scheme").split(" ");
  const isFixed = allowed.includes("dark") !== allowed.includes("light");
  return (isFixed ? allowed.includes("dark") : window.matchMedia(PREFERS_DARK).matches) ? "dark" : "light";
}

/** Calls `listener` whenever the scheme at `element` may have changed. It returns a function that stops that. */
export function watchColourScheme(element: Element, listener: () => void): () => void {
  const preference = element.ownerDocument.defaultView?.matchMedia(PREFERS_DARK);
  preference?.addEventListener("change", listener);
  // A page switches its own theme with a class or another attribute, somewhere above the view.
  const observer = new MutationObserver(listener);
  observer.observe(element.ownerDocument.documentElement, { attributes: true });
  for (let above: Node | null = element.parentNode; above; above = above.parentNode ?? (above as ShadowRoot).host) {
    observer.observe(above, { attributes: true });
  }
  return () => {
    preference?.removeEventListener("change", listener);
    observer.disconnect();
  };
}
