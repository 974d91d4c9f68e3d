import type { RefObject, VNode } from 'preact';
import { useId } from 'preact/hooks';

interface ViewsProps<View extends string> {
  readonly label: string;
  /** How many rows each has. */
  readonly counts: Readonly<Record<View, number>>;
  readonly view: View;
  readonly onChange: (view: View) => void;
}

export function Views<View extends string>({ label, counts, view, onChange }: ViewsProps<View>): VNode {
  const name = useId();
  return (
    <fieldset class="views" aria-label={label}>
      {(Object.keys(counts) as View[]).map((each) => (
        <label key={each}>
          <input type="radio" name={name} checked={each === view} onChange={() => onChange(each)} />
          <b>{counts[each].toLocaleString('en')}</b> {each}
        </label>
      ))}
    </fieldset>
  );
}

export function viewAfter<View extends string>(view: View, views: readonly View[]): View {
  return views[(views.indexOf(view) + 1) % views.length];
}

interface SearchProps {
  readonly label: string;
  readonly value: string;
  readonly field: RefObject<HTMLInputElement>;
  readonly onInput: (value: string) => void;
}

/** Enter or Escape moves the focus on to the list. */
export function Search({ label, value, field, onInput }: SearchProps): VNode {
  return (
    <input
      ref={field}
      type="search"
      dir="auto"
      placeholder={label}
      aria-label={label}
      aria-keyshortcuts="/"
      value={value}
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
      onKeyDown={(event) => {
        if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
        if (event.key === 'Escape') onInput('');
        focusList();
      }}
    />
  );
}

export function focusList(): void {
  document.querySelector<HTMLElement>('.screen:not([hidden]) .list.active')?.focus({ preventScroll: true });
}
