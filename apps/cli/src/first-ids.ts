const MOST = 5;

/** A few ids for a note. */
export function firstIds(items: readonly { readonly id: string }[]): string {
  const ids = items.slice(0, MOST).map(({ id }) => id);
  return [...ids, ...(items.length > MOST ? ['…'] : [])].join(', ');
}
