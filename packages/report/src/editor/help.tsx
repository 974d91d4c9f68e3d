import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from './parts/button.js';
import { Dialog } from './parts/dialog.js';

type KeyTable = readonly (readonly [keys: string, does: string])[];

const EVERYWHERE: KeyTable = [
  ['↓ ↑ J K', 'Next row, previous row'],
  ['V', 'Next list'],
  ['/', 'Search'],
  ['Ctrl+Z U', 'Undo'],
  ['Ctrl+Y Shift+U', 'Redo'],
];

const DOCUMENTS: KeyTable = [
  ['A R C', 'Accept, reject, clear'],
  ['1 2 3 4', 'Show a candidate'],
  ['← →', 'In Unmatched: the other language'],
  ['E', 'Export the decisions'],
];

const SENTENCES: KeyTable = [
  ['N P', 'Next, previous row to check'],
  ['← →', 'The other column'],
  ['C', 'Confirm, and go on'],
  ['Enter', 'Edit the cell; end editing'],
  ['Ctrl+Enter', 'While editing: split at the cursor'],
  ['M Shift+M', 'Merge with the cell, or row, below'],
  ['Alt+↑ Alt+↓', 'Shift the cell up, down'],
  ['Delete', 'Delete the row'],
  ['R', 'Realign from here'],
  ['Ctrl+S', 'Go to Save'],
];

interface Closable {
  readonly onClose: () => void;
}

export function Help({ hasSentences, onClose }: Closable & { readonly hasSentences: boolean }): VNode {
  const tables = {
    Everywhere: EVERYWHERE,
    Documents: DOCUMENTS,
    ...(hasSentences && { Sentences: SENTENCES }),
  };
  return (
    <Dialog title="Keys" action="Close" onClose={onClose}>
      <div class="keys">
        {Object.entries(tables).map(([title, table]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {table.map(([keys, does]) => (
                <div key={keys}>
                  <dt>
                    {keys.split(' ').map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dt>
                  <dd>{does}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}

export function Notes({ notes, onClose }: Closable & { readonly notes: readonly string[] }): VNode {
  return (
    <Dialog title="Notes on this job" action="Close" onClose={onClose}>
      <ul class="notes">
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </Dialog>
  );
}

/** A note that warns does not wait to be asked for. */
export function Warnings({ notes }: { readonly notes: readonly string[] }): VNode | null {
  const [isClosed, setClosed] = useState(false);
  const warnings = notes.filter((note) => note.startsWith('Warning'));
  if (isClosed || warnings.length === 0) return null;
  return (
    <div class="banner" role="alert">
      <p>{warnings.join(' ')}</p>
      <Button onPress={() => setClosed(true)}>Close</Button>
    </div>
  );
}
