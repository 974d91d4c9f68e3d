import { SIDES, type Side } from '@isogloss/core';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Verdict } from '../../review/review.js';
import { decide } from '../model/pairing.js';
import { pairOf } from '../model/project.js';
import { Search, Views, viewAfter } from '../parts/controls.js';
import { clamp, listKeys, useKeys } from '../parts/keys.js';
import { fold } from '../parts/text.js';
import type { ScreenProps } from '../screen.js';
import { stepping } from '../storage/intents.js';
import { Detail } from './detail.js';
import { exportDecisions } from './exports.js';
import { PairList, UnmatchedList } from './lists.js';
import { Threshold } from './threshold.js';
import { holds, type Item, isPair, itemsOf, VIEWS, type View } from './views.js';

export function DocumentsScreen(props: ScreenProps): VNode {
  const { project, pairing, isActive, revisited, act, say } = props;
  const counts = useMemo(
    () =>
      Object.fromEntries(
        VIEWS.map((each) => [each, itemsOf(each, pairing, project.threshold).length]),
      ) as Record<View, number>,
    [pairing],
  );
  const [view, setView] = useState<View>(() => VIEWS.find((each) => counts[each] > 0) ?? 'Doubtful');
  const [filter, setFilter] = useState('');
  const [position, setPosition] = useState(0);
  /** The selected pair, or its source with another target. In Unmatched, the documents that are picked. */
  const [shown, setShown] = useState<Item>({});
  const [side, setSide] = useState<Side>('source');
  const field = useRef<HTMLInputElement>(null);

  // The items stay as they are while decisions are made, so that one can step back.
  const items = useMemo(() => {
    const wanted = fold(filter.trim());
    return itemsOf(view, pairing, project.threshold).filter(
      (item) => wanted === '' || holds(project, item, wanted),
    );
  }, [view, filter, project.threshold]);
  const isPicking = view === 'Unmatched';
  const lone = (own: Side): number[] => items.flatMap((item) => item[own] ?? []);
  const isOpen = (item: Item): boolean => isPair(item) && pairing.standingOf(item) === 'open';

  const moveTo = (wanted: number): void => {
    const at = clamp(wanted, items.length);
    setPosition(at);
    setShown(items[at] ?? {});
  };
  const pick = (own: Side, document: number | undefined): void => {
    setSide(own);
    setShown({ ...shown, [own]: document ?? shown[own] });
  };
  const step = (rows: number): void => {
    const list = isPicking ? lone(side) : [];
    if (isPicking) pick(side, list[clamp(list.indexOf(shown[side] ?? -1) + rows, list.length)]);
    else moveTo(position + rows);
  };
  const open = (next: View): void => {
    setView(next);
    setShown({});
  };

  useLayoutEffect(() => {
    if (!isPicking) moveTo(items.findIndex(isOpen));
  }, [items]);
  useLayoutEffect(() => {
    if (revisited?.kind !== 'decision') return;
    const pair = pairOf(revisited.pair);
    const at = items.findIndex(({ source }) => source === pair.source);
    if (at >= 0) setPosition(at);
    setShown(pair);
  }, [revisited]);

  const judge = (verdict?: Verdict): void => {
    if (!isPair(shown)) return;
    const standing = pairing.standingOf(shown);
    if (standing === (verdict ?? 'open') || (verdict === undefined && standing === 'taken')) {
      say(
        standing === 'taken'
          ? 'Nothing is decided on this pair. Clear the accepted pair that has one of its documents.'
          : 'That changes nothing.',
      );
      return;
    }
    act(stepping((now) => decide(now, shown, verdict)));
    if (verdict === undefined) return;
    if (isPicking) {
      setSide('source');
      setShown({});
      return;
    }
    const isSettled = (item: Item): boolean =>
      verdict === 'accept'
        ? SIDES.some((own) => item[own] === shown[own])
        : SIDES.every((own) => item[own] === shown[own]);
    const next = items.findIndex((item, at) => at >= position && isOpen(item) && !isSettled(item));
    if (next >= 0) moveTo(next);
  };
  const showCandidate = (rank: number): void => setShown(pairing.candidatesOf(shown.source)[rank] ?? shown);

  useKeys(
    listKeys(step),
    {
      a: () => judge('accept'),
      r: () => judge('reject'),
      c: () => judge(),
      e: () => exportDecisions(props),
      v: () => open(viewAfter(view, VIEWS)),
      '/': () => field.current?.select(),
      ArrowLeft: () => setSide('source'),
      ArrowRight: () => setSide('target'),
      ...Object.fromEntries([0, 1, 2, 3].map((rank) => [rank + 1, () => showCandidate(rank)])),
    },
    isActive,
  );

  return (
    <div class="screen documents" hidden={!isActive}>
      <aside aria-label="Pairs to review">
        <Threshold {...props} />
        <Views label="Which documents to list" counts={counts} view={view} onChange={open} />
        <Search label="Filter by id or text" value={filter} field={field} onInput={setFilter} />
        {isPicking ? (
          SIDES.map((own) => (
            <UnmatchedList
              key={own}
              {...props}
              side={own}
              documents={lone(own)}
              picked={shown[own]}
              isCurrent={own === side}
              onFocus={() => setSide(own)}
              onPick={(document) => pick(own, document)}
            />
          ))
        ) : (
          <PairList {...props} pairs={items.filter(isPair)} selected={position} onPick={moveTo} />
        )}
      </aside>
      {(shown.source ?? shown.target) === undefined ? (
        <p class="empty">
          {items.length === 0
            ? 'Nothing is in this list.'
            : 'To make a pair, pick a document in each list, and accept.'}
        </p>
      ) : (
        <Detail {...props} shown={shown} onJudge={judge} onCandidate={showCandidate} />
      )}
    </div>
  );
}
