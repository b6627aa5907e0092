import type { TerminalRequest } from "../session/request.ts";

export interface Tab {
  readonly id: number;
  /** The panel's request when the tab opened. It is kept so that a new request does not restart the tab. */
  readonly request: TerminalRequest | undefined;
  readonly title: string;
  readonly isActive: boolean;
  /** The name of the foreground program, where the host knows it. A program cannot set this as it can the title. */
  readonly program?: string | null;
  /** The name of a job that is stopped or in the background, which closing would end too. `""` is for a host that cannot tell. */
  readonly job?: string | null;
  /** The id of the tab's temporary shell, in a panel that has a `terminal`. */
  readonly shellId?: string;
}

export interface Tabs {
  readonly tabs: readonly Tab[];
  readonly selected: number | undefined;
  readonly nextId: number;
  /** Whether the user is being asked about closing the selected tab. */
  readonly isAsking: boolean;
  /** What should have the keyboard. The panel moves the focus each time that this is a new object. */
  readonly focus: { readonly on: FocusTarget };
}

type FocusTarget = "terminal" | "tab";

export type TabsAction =
  | { type: "open"; request: TerminalRequest | undefined; shellId?: string }
  | { type: "select"; id: number; focus: FocusTarget }
  | { type: "close"; id: number; focus: FocusTarget; isConfirmed?: boolean }
  | { type: "report"; id: number; change: Partial<Pick<Tab, "title" | "isActive" | "program" | "job" | "shellId">> };

export const NO_TABS: Tabs = { tabs: [], selected: undefined, nextId: 1, isAsking: false, focus: { on: "tab" } };

const holdsWork = (tab: Tab | undefined): boolean => tab?.isActive === true || typeof tab?.job === "string";

export function nextTabs(state: Tabs, action: TabsAction): Tabs {
  const { tabs, nextId } = state;
  switch (action.type) {
    case "open":
      return {
        tabs: [...tabs, { id: nextId, request: action.request, shellId: action.shellId, title: "", isActive: false }],
        selected: nextId,
        nextId: nextId + 1,
        isAsking: false,
        focus: { on: "terminal" },
      };
    case "select":
      return { ...state, selected: action.id, isAsking: false, focus: { on: action.focus } };
    case "report": {
      const changed = tabs.map((tab) => (tab.id === action.id ? { ...tab, ...action.change } : tab));
      const isQuestionOver = state.isAsking && !holdsWork(changed.find(({ id }) => id === state.selected));
      return { ...state, tabs: changed, ...(isQuestionOver && { isAsking: false, focus: { on: "terminal" } }) };
    }
    case "close": {
      const at = tabs.findIndex(({ id }) => id === action.id);
      if (holdsWork(tabs[at]) && !action.isConfirmed) return { ...state, selected: action.id, isAsking: true };
      const selected = state.selected === action.id ? (tabs[at + 1] ?? tabs[at - 1])?.id : state.selected;
      const kept = tabs.filter(({ id }) => id !== action.id);
      return { ...state, tabs: kept, selected, isAsking: false, focus: { on: action.focus } };
    }
  }
}

/** A program can set a title of any length, so it is cut to this, which is far more than a tab shows. */
export const TITLE_LENGTH = 120;

export function titleOf({ id, title }: Tab): string {
  return title.trim() || `Terminal ${id}`;
}

/** The tab that an arrow key selects. The ends wrap around. */
export function neighbour({ tabs, selected }: Tabs, key: string): Tab | undefined {
  const at = tabs.findIndex(({ id }) => id === selected);
  if (key === "ArrowLeft") return tabs.at(at - 1);
  return key === "ArrowRight" ? tabs[(at + 1) % tabs.length] : undefined;
}
