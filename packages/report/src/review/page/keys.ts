/** Actions by `KeyboardEvent.key`, with letters in lower case. */
export type Keys = ReadonlyMap<string, () => void>;

export interface KeyMap {
  /** They repeat while held. */
  readonly moves: Keys;
  /** They act once for each press, so that a held key decides nothing unseen. */
  readonly commands: Keys;
}

export function listenToKeys({ moves, commands }: KeyMap): void {
  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const key = keyOf(event);
    const action = moves.get(key) ?? commands.get(key);
    if (action === undefined || belongsToControl(event)) return;
    event.preventDefault();
    if (!event.repeat || moves.has(key)) action();
  });
}

/** On a keyboard with no Latin letters, a key counts as the letter that stands in its place. */
function keyOf({ key, code }: KeyboardEvent): string {
  if (key.length > 1) return key;
  return (key > '~' && /^(Key|Digit)/.test(code) ? code.slice(-1) : key).toLowerCase();
}

/** The filter takes every key. Arrows and their like stay with the slider, the views and the texts. */
function belongsToControl({ target, key }: KeyboardEvent): boolean {
  return (target as Element).matches(key.length === 1 ? '#filter' : 'input, .text');
}
