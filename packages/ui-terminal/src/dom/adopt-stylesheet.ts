/**
 * Styles the document or shadow root that holds `element`, in a way that a strict Content Security Policy allows. It
 * returns a function that removes the styles.
 */
export function adoptStylesheet(element: HTMLElement, css: string): () => void {
  const root = element.isConnected ? (element.getRootNode() as Document | ShadowRoot) : element.ownerDocument;
  const sheet = new (element.ownerDocument.defaultView ?? window).CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
  };
}
