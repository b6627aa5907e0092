/** An episode of a program that is stuck repeating itself, or has lapsed into incoherent text. */
export interface DegenerateInfo {
  /** `repeated-token` is a word or phrase, `repeated-line` a line or a few, and `gibberish` a salad of scripts. */
  kind: "repeated-token" | "repeated-line" | "gibberish";
  /** One round of the loop, or a sample of the gibberish, with no escape sequences. */
  pattern: string;
  /** The rounds that had been judged when the loop was noticed. It is 1 for gibberish. */
  count: number;
}
