import { useLayoutEffect } from 'preact/hooks';

/** Actions by key, such as `j`, `Shift+m`, `Ctrl+z` and `Alt+ArrowUp`. `Ctrl` is also a Mac's Command. */
export type Keys = Readonly<Record<string, () => void>>;

/** `moves` repeat while held. `commands` act once for each press, so that a held key decides nothing unseen. */
export function useKeys(moves: Keys, commands: Keys, isActive = true): void {
  useLayoutEffect(() => {
    if (!isActive) return undefined;
    const listen = (event: KeyboardEvent): void => {
      const key = nameOf(event);
      const action = moves[key] ?? commands[key];
      if (action === undefined || event.isComposing || belongsToControl(event)) return;
      event.preventDefault();
      if (!event.repeat || key in moves) action();
    };
    addEventListener('keydown', listen);
    return () => removeEventListener('keydown', listen);
  });
}

/** The keys that move through a list, by `step` rows or to its ends. */
export function listKeys(step: (rows: number) => void): Keys {
  const rows = {
    j: 1,
    k: -1,
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: 8,
    PageUp: -8,
    End: Infinity,
    Home: -Infinity,
  };
  return Object.fromEntries(Object.entries(rows).map(([key, count]) => [key, () => step(count)]));
}

export function clamp(position: number, length: number): number {
  return Math.max(0, Math.min(length - 1, position));
}

/** On a keyboard with no Latin letters, a key counts as the letter that stands in its place. */
function nameOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name =
    key.length > 1 ? key : (key > '~' && /^(Key|Digit)/.test(code) ? code.slice(-1) : key).toLowerCase();
  // Which signs and digits need Shift depends on the keyboard.
  const isShifted = shiftKey && /^[a-z]/i.test(name);
  return `${ctrlKey || metaKey ? 'Ctrl+' : ''}${altKey ? 'Alt+' : ''}${isShifted ? 'Shift+' : ''}${name}`;
}

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  const within = (selector: string): boolean =>
    target instanceof Element && target.closest(selector) !== null;
  if (within('dialog, textarea, select, [type=search], [type=text]')) return true;
  if (key === 'Enter' || key === ' ') return within('button, a, summary, input');
  return key.length > 1 && within('input, .text');
}
