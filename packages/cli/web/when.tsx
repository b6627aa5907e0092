import type { ReactElement } from "react";

const CLOCK = { hour: "numeric", minute: "2-digit", second: "2-digit" } as const;
const clock = new Intl.DateTimeFormat(undefined, CLOCK);
const dayAndClock = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", ...CLOCK });

/** A time to the second, with its day unless that is today. */
export function When({ time }: { time: number }): ReactElement {
  const date = new Date(time);
  // A far keeper can send a number that is no date, and formatting that would throw.
  if (Number.isNaN(date.getTime())) return <span>Unknown time</span>;
  const isToday = date.toDateString() === new Date().toDateString();
  return <time dateTime={date.toISOString()}>{(isToday ? clock : dayAndClock).format(date)}</time>;
}
