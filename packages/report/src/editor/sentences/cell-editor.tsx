import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { languageName } from '../parts/labels.js';
import type { Draft, Drafting } from './use-draft.js';

interface Props extends Drafting {
  readonly draft: Draft;
  readonly lang: string;
}

export function CellEditor({ draft, lang, attach, keep, discard, splitAtCursor }: Props): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const fit = (area: HTMLTextAreaElement): void => {
    area.style.height = '0';
    area.style.height = `${area.scrollHeight}px`;
  };
  useLayoutEffect(() => {
    const area = field.current as HTMLTextAreaElement;
    attach(area);
    area.value = draft.row[draft.side];
    area.setSelectionRange(draft.offset, draft.offset);
    area.focus({ preventScroll: true });
    fit(area);
    // A row that scrolls out of sight is removed, with no blur in every browser.
    return keep;
  }, []);
  return (
    <textarea
      ref={field}
      aria-label={`Text in ${languageName(lang)}`}
      // Some browsers send the text to a server to check its spelling.
      spellcheck={false}
      onInput={({ currentTarget }) => fit(currentTarget)}
      onBlur={keep}
      onKeyDown={(event) => {
        const isEnter = event.key === 'Enter' && !event.shiftKey;
        if (event.isComposing || (!isEnter && event.key !== 'Escape')) return;
        event.preventDefault();
        if (event.repeat) return;
        if (!isEnter) discard();
        else if (event.ctrlKey || event.metaKey) splitAtCursor();
        else keep();
      }}
    />
  );
}
