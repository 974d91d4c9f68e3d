// biome-ignore-all lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list holds the focus and takes the keys
// biome-ignore-all lint/a11y/useSemanticElements: a table cannot hold the wrappers of a virtual list
import { SIDES, type Side } from '@isogloss/core';
import type { ComponentChildren, VNode } from 'preact';
import { idsOf, type Project, pairOf } from '../model/project.js';
import { isBlank, type Status, statusOf } from '../model/rows.js';
import { Id } from '../parts/labels.js';
import { markWords } from '../parts/marks.js';
import { directionOf, twoPlaces } from '../parts/text.js';

const LABELS: Record<Status, string> = {
  sure: '',
  doubtful: 'Doubtful',
  unlikely: 'Left out',
  edited: 'Edited',
  confirmed: 'Confirmed',
  unpaired: 'Unpaired',
};

interface Props {
  readonly project: Project;
  readonly at: number;
  /** Its position in the list. */
  readonly place: number;
  readonly isFirstOfPair: boolean;
  readonly selected: Side | undefined;
  readonly warnings: readonly string[];
  readonly highlight: string;
  /** `offset` is where in the text the click was. */
  readonly onPick: (side: Side, offset?: number) => void;
  /** What stands in for the selected cell's text. */
  readonly children: ComponentChildren;
}

export function RowView({
  project,
  at,
  place,
  isFirstOfPair,
  selected,
  warnings,
  highlight,
  onPick,
  children,
}: Props): VNode {
  const row = project.rows[at];
  const status = statusOf(row, project.sentenceThreshold);
  const ids = idsOf(project, pairOf(row.pair));
  const reasons = new Set([...(row.doubt === undefined || row.isConfirmed ? [] : [row.doubt]), ...warnings]);
  return (
    <div role="rowgroup">
      {isFirstOfPair && (
        <div class="names" role="row">
          {SIDES.map((side) => (
            <span key={side} role="columnheader">
              <Id>{ids[side]}</Id>
            </span>
          ))}
        </div>
      )}
      <div
        class={`row ${status === 'sure' && warnings.length > 0 ? 'doubtful' : status}`}
        role="row"
        aria-rowindex={place + 1}
        aria-selected={selected !== undefined}
      >
        <span role="rowheader">{at + 1}</span>
        {SIDES.map((side) => (
          <div
            key={side}
            id={`cell-${at}-${side}`}
            role="gridcell"
            class={isBlank(row[side]) ? 'cell gap' : 'cell'}
            lang={project.languages[side]}
            dir={directionOf(row[side])}
            aria-selected={side === selected}
            onClick={({ currentTarget, target }) =>
              target instanceof HTMLTextAreaElement || onPick(side, caretIn(currentTarget))
            }
          >
            {(side === selected && children) || highlighted(row[side], highlight)}
          </div>
        ))}
        <div class="status" role="gridcell">
          <p>
            {row.score !== undefined && status !== 'unpaired' && (
              <span class="score">{twoPlaces(row.score)}</span>
            )}
            <b>
              {row.isConfirmed && '✓ '}
              {LABELS[status]}
            </b>
          </p>
          {[...reasons].map((reason) => (
            <small key={reason}>{reason}</small>
          ))}
        </div>
      </div>
    </div>
  );
}

function highlighted(text: string, wanted: string): ComponentChildren {
  // One letter is in most words, and marking them all would only hold up the next key.
  if (/^[a-z]?$/i.test(wanted)) return text;
  return markWords(text, [wanted], { inWords: true }).map((stretch, at) =>
    stretch.word === undefined ? stretch.text : <mark key={at}>{stretch.text}</mark>,
  );
}

function caretIn(cell: HTMLElement): number | undefined {
  const selection = getSelection();
  if (!selection?.focusNode || !cell.contains(selection.focusNode)) return undefined;
  const before = new Range();
  before.setStart(cell, 0);
  before.setEnd(selection.focusNode, selection.focusOffset);
  return before.toString().length;
}
