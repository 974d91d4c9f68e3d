import type { VNode } from 'preact';

const LANGUAGE_NAMES = new Intl.DisplayNames('en', { type: 'language' });

export function languageName(tag: string): string {
  try {
    return LANGUAGE_NAMES.of(tag) ?? tag;
  } catch {
    // A language may have any label, such as "left".
    return tag;
  }
}

/** An id that does not fit loses its start, since paths differ at their ends. */
export function Id({ children }: { readonly children: string }): VNode {
  return (
    <span class="id" title={children}>
      <bdi dir="ltr">{children}</bdi>
    </span>
  );
}

export function Logo(): VNode {
  return (
    <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
      <rect width="24" height="24" rx="6" />
      <path d="M5 9c4.5-5 9.5 5 14 0M5 15c4.5-5 9.5 5 14 0" />
    </svg>
  );
}
