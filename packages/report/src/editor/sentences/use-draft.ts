import type { Side } from '@isogloss/core';
import { useEffect, useRef, useState } from 'preact/hooks';
import { type Edit, retype, split } from '../model/edits.js';
import type { Row } from '../model/project.js';
import { focusList } from '../parts/controls.js';
import type { ScreenProps } from '../screen.js';
import { atRow } from '../storage/intents.js';

/** The cell that is being typed in. */
export interface Draft {
  readonly row: Row;
  readonly side: Side;
  /** Where the cursor starts. */
  readonly offset: number;
}

export interface Drafting {
  readonly draft: Draft | undefined;
  start(draft: Draft): void;
  /** Takes the text area that holds the draft. */
  attach(field: HTMLTextAreaElement | null): void;
  /** Puts the typed text in its row. */
  keep(): void;
  discard(): void;
  splitAtCursor(): void;
}

export function useDraft({ act, say }: Pick<ScreenProps, 'act' | 'say'>): Drafting {
  const [draft, setDraft] = useState<Draft>();
  /** Cleared at once when the draft ends, since ending it blurs the field, which would end it again. */
  const open = useRef<HTMLTextAreaElement>();

  const discard = (): void => {
    const hadFocus = open.current === document.activeElement;
    open.current = undefined;
    setDraft(undefined);
    if (hadFocus) focusList();
  };
  const apply = (edit: Edit): boolean =>
    draft !== undefined && act(atRow(draft.row, (rows, at) => edit(rows, at, draft.side))) !== undefined;
  const keep = (): void => {
    const text = open.current?.value;
    if (draft === undefined || text === undefined) return;
    // A text area gives every line break as LF.
    const isChanged = text !== draft.row[draft.side].replace(/\r\n?/g, '\n');
    if (isChanged && !apply(retype(text)))
      say(`Another tab has changed this row, so your text was not put in: ${text}`);
    discard();
  };

  useEffect(() => {
    document.addEventListener('visibilitychange', keep);
    addEventListener('beforeunload', keep, { capture: true });
    return () => {
      document.removeEventListener('visibilitychange', keep);
      removeEventListener('beforeunload', keep, { capture: true });
    };
  }, [draft]);

  return {
    draft,
    start: setDraft,
    attach(field) {
      if (field !== null) open.current = field;
    },
    keep,
    discard,
    splitAtCursor() {
      if (open.current && apply(split(open.current.value, open.current.selectionStart))) discard();
    },
  };
}
