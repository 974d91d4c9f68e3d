export function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Strings become text nodes, so nothing in them is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string | number | boolean>> = {},
  ...children: readonly (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    // The page's policy forbids style attributes, and allows setting a property.
    if (name.startsWith('--')) made.style.setProperty(name, String(value));
    else made.setAttribute(name, String(value));
  }
  made.append(...children);
  return made;
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/jsonl' }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
