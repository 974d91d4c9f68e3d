// biome-ignore-all lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list holds the focus and takes the keys
import type { Side } from '@isogloss/core';
import type { ComponentChildren, VNode } from 'preact';
import { useId, useMemo } from 'preact/hooks';
import type { Pairing, Standing } from '../model/pairing.js';
import type { DocumentPair, Project } from '../model/project.js';
import { Id, languageName } from '../parts/labels.js';
import { directionOf, openingOf, twoPlaces } from '../parts/text.js';
import { VirtualList } from '../parts/virtual-list.js';
import type { ScreenProps } from '../screen.js';

const LABELS: Record<Standing, string> = { accept: 'accepted', reject: 'rejected', taken: 'taken', open: '' };

export function Score({ pairing, pair }: { readonly pairing: Pairing; readonly pair: DocumentPair }): VNode {
  const score = pairing.candidateAt(pair)?.score;
  const standing = pairing.standingOf(pair);
  return (
    <>
      <b class="score">{score === undefined ? '–' : twoPlaces(score)}</b>
      <small class={standing}>{LABELS[standing]}</small>
    </>
  );
}

export function Opening({
  project,
  side,
  at,
}: {
  readonly project: Project;
  readonly side: Side;
  readonly at: number;
}): VNode {
  const { text } = project.documents[side][at];
  return (
    <span class="line" lang={project.languages[side]} dir={directionOf(text)}>
      {openingOf(text) || '(empty)'}
    </span>
  );
}

interface ListBoxProps {
  readonly label: string;
  readonly length: number;
  readonly selected: number;
  readonly isCurrent?: boolean;
  readonly onFocus?: () => void;
  readonly onPick: (position: number) => void;
  readonly children: (position: number) => ComponentChildren;
}

function ListBox({
  label,
  length,
  selected,
  isCurrent = true,
  onFocus,
  onPick,
  children,
}: ListBoxProps): VNode {
  const id = useId();
  return (
    <VirtualList
      class={isCurrent ? 'list active' : 'list'}
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={selected >= 0 && length > 0 ? `${id}-${selected}` : undefined}
      length={length}
      selected={selected}
      revision={length}
      onFocus={onFocus}
    >
      {(at) => (
        <div
          key={at}
          id={`${id}-${at}`}
          role="option"
          aria-selected={at === selected}
          aria-posinset={at + 1}
          aria-setsize={length}
          onClick={() => onPick(at)}
        >
          {children(at)}
        </div>
      )}
    </VirtualList>
  );
}

interface PairListProps extends ScreenProps, Pick<ListBoxProps, 'selected' | 'onPick'> {
  readonly pairs: readonly DocumentPair[];
}

export function PairList({ project, pairing, pairs, selected, onPick }: PairListProps): VNode {
  return (
    <ListBox label="Pairs" length={pairs.length} selected={selected} onPick={onPick}>
      {(at) => (
        <>
          <Score pairing={pairing} pair={pairs[at]} />
          <Opening project={project} side="source" at={pairs[at].source} />
          <Opening project={project} side="target" at={pairs[at].target} />
        </>
      )}
    </ListBox>
  );
}

interface UnmatchedListProps extends ScreenProps, Pick<ListBoxProps, 'isCurrent' | 'onFocus' | 'onPick'> {
  readonly side: Side;
  readonly documents: readonly number[];
  readonly picked: number | undefined;
}

export function UnmatchedList({
  project,
  pairing,
  side,
  documents,
  picked,
  onPick,
  isCurrent,
  onFocus,
}: UnmatchedListProps): VNode {
  const paired = useMemo(() => new Set(pairing.kept.map((pair) => pair[side])), [pairing, side]);
  const label = `Unmatched in ${languageName(project.languages[side])}`;
  return (
    <>
      <h2 class={isCurrent ? 'current' : undefined}>{label}</h2>
      <ListBox
        {...{ label, isCurrent, onFocus }}
        length={documents.length}
        selected={documents.indexOf(picked ?? -1)}
        onPick={(at) => onPick(documents[at])}
      >
        {(at) => (
          <>
            <b class="score line">{project.languages[side]}</b>
            <small class="accept">{paired.has(documents[at]) && 'paired'}</small>
            <Opening project={project} side={side} at={documents[at]} />
            <Id>{project.documents[side][documents[at]].id}</Id>
          </>
        )}
      </ListBox>
    </>
  );
}
