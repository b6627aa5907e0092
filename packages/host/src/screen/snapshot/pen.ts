import { HAS_EXTENDED, type HiddenState, type Pen } from "../xterm/internals.ts";

const COLOUR = 0x3ffffff;
const UNDERLINE = 0x10000000;
const PROTECTED = 0x20000000;
const FG_FLAGS = [
  [0x4000000, 7],
  [0x8000000, 1],
  [0x20000000, 5],
  [0x40000000, 8],
  [0x80000000, 9],
] as const;
const BG_FLAGS = [
  [0x4000000, 3],
  [0x8000000, 2],
  [0x40000000, 53],
] as const;

/** An address is written again for each run of cells, so without a bound a few links could make a huge snapshot. */
const MAX_LINK_CHARS = 1_000_000;

export const PLAIN: Pen = { fg: 0, bg: 0, extended: { _ext: 0, urlId: 0 } };

/** Whether erasing can leave these attributes: it keeps only the background colour. */
export function isErasable({ fg, bg }: Pen): boolean {
  return fg === 0 && (bg & ~COLOUR) === 0;
}

/** `base` is 30 for text, 40 for the background and 50 for the underline. */
function colour(packed: number, base: number): string {
  const index = packed & 255;
  switch ((packed >> 24) & 3) {
    case 1:
      return `;${index < 8 ? base + index : base + 52 + index}`;
    case 2:
      return `;${base + 8};5;${index}`;
    case 3:
      return `;${base + 8};2;${(packed >> 16) & 255};${(packed >> 8) & 255};${index}`;
    default:
      return "";
  }
}

/** Follows the pen of the terminal that reads the snapshot, and gives the sequences that change it. */
export class PenWriter {
  readonly #links: HiddenState["links"];
  #fg = 0;
  #bg = 0;
  #underline = 0;
  #link = 0;
  #linkChars = 0;

  constructor(links: HiddenState["links"]) {
    this.#links = links;
  }

  /**
   * Gives the sequences that switch to `pen`. A cell's `extended` is stale unless flagged, but the live pen's never is.
   */
  to(pen: Pen, isLive = false): string {
    const { fg, bg } = pen;
    const { _ext: underline, urlId: link } = isLive || bg & HAS_EXTENDED ? pen.extended : PLAIN.extended;
    let out = "";
    if (fg !== this.#fg || bg !== this.#bg || underline !== this.#underline) {
      out = `\x1b[0${colour(fg, 30)}${colour(bg, 40)}${colour(underline, 50)}`;
      for (const [flag, code] of FG_FLAGS) if (fg & flag) out += `;${code}`;
      for (const [flag, code] of BG_FLAGS) if (bg & flag) out += `;${code}`;
      const style = (underline >> 26) & 7;
      if (fg & UNDERLINE || (bg & HAS_EXTENDED && style)) out += `;4:${style || 1}`;
      out += bg & PROTECTED ? 'm\x1b[1"q' : "m";
      this.#fg = fg;
      this.#bg = bg;
      this.#underline = underline;
    }
    return link === this.#link ? out : out + this.#toLink(link);
  }

  #toLink(link: number): string {
    this.#link = link;
    const data = this.#linkChars < MAX_LINK_CHARS ? this.#links.getLinkData(link) : undefined;
    const target = data ? `${data.id ? `id=${data.id}` : ""};${data.uri}` : ";";
    this.#linkChars += target.length;
    return `\x1b]8;${target}\x07`;
  }
}
