import type { Side } from '@isogloss/core';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { deleteRow, type Edit, mergeCells, mergeRows, shift, toggleConfirmed } from '../model/edits.js';
import type { Change } from '../model/history.js';
import type { PairKey, Row } from '../model/project.js';
import { realign } from '../model/realign.js';
import { Button } from '../parts/button.js';
import { Search, Views, viewAfter } from '../parts/controls.js';
import { clamp, listKeys, useKeys } from '../parts/keys.js';
import { languageName } from '../parts/labels.js';
import { fold } from '../parts/text.js';
import { useTask } from '../parts/use-task.js';
import { VirtualList } from '../parts/virtual-list.js';
import type { WorkerClient } from '../parts/worker-client.js';
import type { ScreenProps } from '../screen.js';
import { atRow, ifUnchanged } from '../storage/intents.js';
import type { SentenceTools } from '../tools.js';
import { CellEditor } from './cell-editor.js';
import { RowView } from './row.js';
import { useDraft } from './use-draft.js';
import { linesOf, VIEWS, type View } from './views.js';
import type { Warnings } from './warnings.js';

export interface SentenceProps extends ScreenProps {
  readonly tools: WorkerClient<SentenceTools>;
  /** The pairs of documents whose rows count. */
  readonly kept: ReadonlySet<PairKey>;
  readonly warnings: Warnings;
}

type Command = readonly [label: string, key: string, shown: string, run: () => void];

export function SentencesScreen({
  project,
  tools,
  kept,
  warnings,
  isActive,
  revisited,
  act,
  say,
}: SentenceProps): VNode {
  const { rows, languages } = project;
  const [view, setView] = useState<View>('All');
  const [search, setSearch] = useState('');
  /** A position in `rows`. Where that row is not listed, the next that is counts. */
  const [cursor, setCursor] = useState(0);
  const [side, setSide] = useState<Side>('source');
  const drafting = useDraft({ act, say });
  const { draft } = drafting;
  const field = useRef<HTMLInputElement>(null);
  const task = useTask();

  const wanted = search.trim();
  const views = useMemo(
    () => linesOf(project, kept, warnings.of, fold(wanted)),
    [rows, kept, warnings, wanted],
  );
  const lines = views[view];
  const line = useMemo(
    () => clamp(lines.findLastIndex((position) => position < cursor) + 1, lines.length),
    [lines, cursor],
  );
  const at = lines.at(line) ?? -1;
  const row: Row | undefined = rows[at];

  const showAll = (): void => {
    setView('All');
    setSearch('');
  };
  useLayoutEffect(() => {
    if (revisited?.kind !== 'rows') return;
    showAll();
    setCursor(revisited.at);
  }, [revisited]);

  const step = (count: number): void => setCursor(lines[clamp(line + count, lines.length)] ?? 0);
  const jump = (direction: 1 | -1): void => {
    const listed = view === 'All' ? undefined : new Set(lines);
    const stops = views['To check'].filter((position) => listed?.has(position) ?? true);
    const next =
      direction > 0 ? stops.find((position) => position > at) : stops.findLast((position) => position < at);
    if (next === undefined) say(`No row to check ${direction > 0 ? 'follows' : 'comes before'}.`);
    else setCursor(next);
  };

  const edit = (how: Edit): Change | undefined =>
    row && act(atRow(row, (now, position) => how(now, position, side)));
  /** An edit that touches the rows around is shown with them. */
  const rearrange = (how: Edit): void => {
    const change = edit(how);
    if (change?.kind !== 'rows') return;
    showAll();
    // The cursor goes with its text. A shift up replaces the rows that end at the cursor; other edits start there.
    const texts = change.rows.map((changed) => changed[side]);
    const offset = change.at < at ? texts.lastIndexOf(row[side]) : texts.findIndex((text) => text !== '');
    setCursor(change.at + Math.max(0, offset));
  };
  const startEditing = (offset?: number): void =>
    row && drafting.start({ row, side, offset: offset ?? row[side].length });
  const split = (): void => {
    if (draft === undefined) {
      say('Put the cursor where the text is to be split, and press Ctrl+Enter or Split.');
      startEditing();
    } else drafting.splitAtCursor();
  };
  const realignFromHere = async (): Promise<void> => {
    showAll();
    setCursor(at);
    await task.run('Realigning', async (signal, onProgress) => {
      const result = await realign(project, at, (request) =>
        tools.call((remote) => remote.align(request, onProgress), signal),
      );
      act(ifUnchanged(rows, result));
    });
  };

  const groups: Command[][] = [
    [
      ['Next to check', 'n', 'N', () => jump(1)],
      [
        row?.isConfirmed ? 'Unconfirm' : 'Confirm',
        'c',
        'C',
        () => edit(toggleConfirmed) && !row?.isConfirmed && step(1),
      ],
    ],
    [
      ['Edit', 'Enter', '↵', () => startEditing()],
      ['Split', 's', 'S', split],
      ['Merge cells', 'm', 'M', () => rearrange(mergeCells)],
      ['Merge rows', 'Shift+m', '⇧M', () => rearrange(mergeRows)],
    ],
    [
      ['Shift up', 'Alt+ArrowUp', 'Alt ↑', () => rearrange(shift(-1))],
      ['Shift down', 'Alt+ArrowDown', 'Alt ↓', () => rearrange(shift(1))],
      ['Delete', 'Delete', 'Del', () => edit(deleteRow)],
    ],
    [['Realign from here', 'r', 'R', () => row && realignFromHere()]],
  ];
  useKeys(
    { ...listKeys(step), ArrowLeft: () => setSide('source'), ArrowRight: () => setSide('target') },
    {
      ...Object.fromEntries(groups.flat().map(([, key, , run]) => [key, run])),
      p: () => jump(-1),
      F2: () => startEditing(),
      Backspace: () => edit(deleteRow),
      v: () => setView(viewAfter(view, VIEWS)),
      '/': () => field.current?.select(),
      'Ctrl+f': () => field.current?.select(),
    },
    isActive,
  );

  const counts = Object.fromEntries(VIEWS.map((each) => [each, views[each].length])) as Record<View, number>;
  return (
    <div class="screen sentences" data-checked={warnings.isComplete} hidden={!isActive}>
      <div class="filters">
        <Views label="Which rows to list" counts={counts} view={view} onChange={setView} />
        <Search label="Search both languages" value={search} field={field} onInput={setSearch} />
      </div>
      <div
        class="toolbar"
        role="toolbar"
        aria-label="The selected row"
        onMouseDown={(event) => event.preventDefault()}
      >
        {groups.map((group) => (
          <div key={group[0][1]}>
            {group.map(([label, key, shown, run]) => (
              <Button
                key={key}
                class="quiet"
                hint={`${label} (${shown})`}
                shortcut={shown}
                isOnce
                isOff={row === undefined || (draft !== undefined && key !== 's')}
                onPress={run}
              >
                {label}
              </Button>
            ))}
          </div>
        ))}
      </div>
      <div class="columns" aria-hidden="true">
        <span>Row</span>
        <span>{languageName(languages.source)}</span>
        <span>{languageName(languages.target)}</span>
        <span>Status</span>
      </div>
      <VirtualList
        class="list active"
        role="grid"
        tabIndex={0}
        aria-label="Sentences"
        aria-rowcount={lines.length}
        aria-activedescendant={row && `cell-${at}-${side}`}
        length={lines.length}
        selected={line}
        revision={row}
      >
        {(place) => {
          const position = lines[place];
          return (
            <RowView
              key={position}
              project={project}
              at={position}
              place={place}
              isFirstOfPair={rows[lines[place - 1]]?.pair !== rows[position].pair}
              selected={position === at ? side : undefined}
              warnings={warnings.of(rows[position])}
              highlight={wanted}
              onPick={(own, offset) => {
                if (position === at && own === side) return startEditing(offset);
                setCursor(position);
                setSide(own);
              }}
            >
              {position === at && draft !== undefined && (
                <CellEditor {...drafting} draft={draft} lang={languages[draft.side]} />
              )}
            </RowView>
          );
        }}
      </VirtualList>
      {lines.length === 0 && (
        <p class="empty">
          {kept.size === 0
            ? 'No pair of documents is kept. Pair some under Documents.'
            : 'No row is in this list.'}
        </p>
      )}
      {task.view}
    </div>
  );
}
