import type { ReactElement } from "react";
import { Visible } from "./visible.tsx";

interface QuestionProps {
  text: string;
  /** The label of the button that goes ahead. */
  action: string;
  onConfirm(): void;
  onCancel(): void;
}

/** Asks, in a page's bar, before something that cannot be undone. */
export function Question({ text, action, onConfirm, onCancel }: QuestionProps): ReactElement {
  return (
    <div
      className="actions"
      role="alertdialog"
      aria-label={text}
      onKeyDown={({ key }) => key === "Escape" && onCancel()}
    >
      <span>
        <Visible text={text} />
      </span>
      {/* biome-ignore lint/a11y/noAutofocus: it takes the place of the control that had the focus */}
      <button type="button" autoFocus onClick={onCancel}>
        Cancel
      </button>
      <button type="button" className="danger" onClick={({ detail }) => detail < 2 && onConfirm()}>
        {action}
      </button>
    </div>
  );
}
