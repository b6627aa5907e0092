import { STYLESHEET } from "./stylesheet.ts";

/**
 * A view's styles, applied through the CSS object model. A strict Content Security Policy allows that, while it
 * blocks the `<style>` elements and `style` attributes that xterm would write.
 */
export class AdoptedStyles {
  readonly #element: HTMLElement;
  readonly #sheets = new Set<CSSStyleSheet>();
  #root: DocumentOrShadowRoot | undefined;

  constructor(element: HTMLElement) {
    this.#element = element;
    this.add(STYLESHEET);
  }

  add(css: string): void {
    this.#addSheet().replaceSync(css);
  }

  /** Moves the sheets to the document or shadow root that holds the element now. */
  follow(): void {
    if (!this.#element.isConnected) return;
    const root = this.#element.getRootNode() as Document | ShadowRoot;
    const missing = [...this.#sheets].filter((sheet) => !root.adoptedStyleSheets.includes(sheet));
    if (root !== this.#root) this.withdraw();
    this.#root = root;
    if (missing.length > 0) root.adoptedStyleSheets = [...root.adoptedStyleSheets, ...missing];
  }

  withdraw(): void {
    const root = this.#root;
    if (root) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => !this.#sheets.has(sheet));
    this.#root = undefined;
  }

  /** A stand-in for the document, for xterm's `documentOverride`. Its elements apply styles in the allowed way. */
  documentForXterm(): Document {
    const document = this.#element.ownerDocument;
    const createElement = (tag: string): HTMLElement => {
      const element = document.createElement(tag);
      if (tag === "span") element.setAttribute = setAttributeSafely;
      // Catch style elements when they are appended, because xterm creates one of them with the real document.
      if (tag === "div") {
        element.appendChild = <Child extends Node>(child: Child): Child => {
          if (child.nodeName === "STYLE") this.#divert(child);
          else Node.prototype.appendChild.call(element, child);
          return child;
        };
      }
      return element;
    };
    return new Proxy(document, {
      get(target, key) {
        if (key === "createElement") return createElement;
        const value = Reflect.get(target, key);
        return typeof value === "function" ? value.bind(target) : value;
      },
      // xterm ignores an override that is not an instance of its own window's `Document`.
      getPrototypeOf: () => Document.prototype,
    });
  }

  #addSheet(): CSSStyleSheet {
    // A document adopts only sheets that its own window made.
    const sheet = new (this.#element.ownerDocument.defaultView ?? window).CSSStyleSheet();
    this.#sheets.add(sheet);
    this.follow();
    return sheet;
  }

  /** Sends a style element's text to an adopted sheet. The element itself never enters the page. */
  #divert(style: Node): void {
    const sheet = this.#addSheet();
    Object.defineProperties(style, {
      textContent: { set: (css: string) => sheet.replaceSync(css) },
      remove: { value: () => sheet.replaceSync("") },
    });
  }
}

/** Guards against recursion: a simulated DOM, as in an app's tests, sets `cssText` by calling `setAttribute`. */
let settingStyle = false;

function setAttributeSafely(this: HTMLElement, name: string, value: string): void {
  if (name !== "style" || settingStyle) {
    Element.prototype.setAttribute.call(this, name, value);
    return;
  }
  settingStyle = true;
  this.style.cssText = value;
  settingStyle = false;
}
