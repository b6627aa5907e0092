/** The longest line, as on a real terminal. */
const MAX_LINE_CHARS = 4096;

/** Lines that the arrow keys can bring back. */
const MAX_HISTORY_LINES = 100;

/** The text being edited, and the lines entered before it. The cursor moves by whole graphemes. */
export class Line {
  /** The text to the left of the cursor. */
  before = "";
  after = "";
  readonly #graphemes = new Intl.Segmenter();
  #history: string[] = [];
  #recalled = 0;
  #draft = "";

  get text(): string {
    return this.before + this.after;
  }

  /** Inserts at the cursor, and returns whether there was room. */
  insert(text: string): boolean {
    if (this.text.length + text.length > MAX_LINE_CHARS) return false;
    this.before += text;
    return true;
  }

  left(): void {
    this.after = this.backspace() + this.after;
  }

  right(): void {
    this.before += this.delete();
  }

  home(): void {
    [this.before, this.after] = ["", this.text];
  }

  end(): void {
    this.#set(this.text);
  }

  backspace(): string {
    const removed = this.#graphemes.segment(this.before).containing(this.before.length - 1)?.segment ?? "";
    this.before = this.before.slice(0, this.before.length - removed.length);
    return removed;
  }

  delete(): string {
    const removed = this.#graphemes.segment(this.after).containing(0)?.segment ?? "";
    this.after = this.after.slice(removed.length);
    return removed;
  }

  eraseStart(): void {
    this.before = "";
  }

  eraseEnd(): void {
    this.after = "";
  }

  eraseWord(): void {
    this.before = this.before.slice(0, this.before.trimEnd().lastIndexOf(" ") + 1);
  }

  older(): void {
    if (this.#recalled === 0) this.#draft = this.text;
    if (this.#recalled < this.#history.length) this.#recall(this.#recalled + 1);
  }

  newer(): void {
    if (this.#recalled > 0) this.#recall(this.#recalled - 1);
  }

  /** Adds the text to the history. */
  remember(): void {
    if (this.text.trim() === "" || this.text === this.#history[0]) return;
    this.#history = [this.text, ...this.#history].slice(0, MAX_HISTORY_LINES);
  }

  reset(): void {
    this.#recalled = 0;
    this.#set("");
  }

  #recall(age: number): void {
    this.#recalled = age;
    this.#set(this.#history[age - 1] ?? this.#draft);
  }

  #set(text: string): void {
    [this.before, this.after] = [text, ""];
  }
}
