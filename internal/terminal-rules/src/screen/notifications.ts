/** A notification shows a few lines at most. */
const MAX_NOTIFICATION_CHARS = 500;

interface Parser {
  registerOscHandler(id: number, handler: (data: string) => boolean): unknown;
}

const oneLine = (text: string): string =>
  text
    .slice(0, MAX_NOTIFICATION_CHARS)
    .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, " ")
    .trim();

/** Hears a program ask for a notification, with `OSC 9 ; body` or `OSC 777 ; notify ; title ; body`. */
export function onNotification(parser: Parser, hear: (notification: { title?: string; body: string }) => void): void {
  function notify(heading: string, text: string): true {
    const [title, body] = [oneLine(heading), oneLine(text)];
    if (title || body) hear({ ...(title && { title }), body });
    return true;
  }
  // After a number, OSC 9 is one of ConEmu's commands, such as a report of progress.
  parser.registerOscHandler(9, (data) => !/^\d{1,2}(?:;|$)/.test(data) && notify("", data));
  parser.registerOscHandler(777, (data) => {
    const [command, title = "", ...body] = data.split(";");
    return command === "notify" && notify(title, body.join(";"));
  });
}
