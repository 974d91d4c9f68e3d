import type { JSX, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** The scroll distance that each row stands for, in pixels. */
const STRIDE = 56;
/** No row is lower than this. */
const LEAST_HEIGHT = 36;
/** How many rows show above one that is jumped to. */
const LEAD = 2;

interface Props extends Omit<JSX.HTMLAttributes<HTMLDivElement>, 'children'> {
  readonly length: number;
  /** The row to keep in sight, or -1. */
  readonly selected: number;
  /** Brings that row back into sight when it changes. */
  readonly revision?: unknown;
  readonly children: (position: number) => VNode;
}

/**
 * A list that holds only the rows in sight, so that its length costs nothing. Rows may have any height, and none
 * out of sight is measured: the scroll position, in strides, names the row at the top and how much of it has passed.
 */
export function VirtualList({ length, selected, revision, children, ...attributes }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const [height, setHeight] = useState(innerHeight);
  const top = Math.max(0, Math.min(length - 1, scrolled / STRIDE));
  const first = Math.floor(top);
  const count = Math.min(length - first, Math.ceil(height / LEAST_HEIGHT) + 1);
  const heights = (): number[] =>
    Array.from(sheet.current?.children ?? [], (row) => row.getBoundingClientRect().height);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setHeight(contentRect.height));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    sheet.current?.style.setProperty('translate', `0 ${-(top - first) * (heights()[0] ?? 0)}px`);
  });

  useLayoutEffect(() => {
    if (box.current === null || selected < 0) return;
    const wanted = topThatShows(selected - first, top - first, heights(), box.current.clientHeight);
    if (wanted === undefined) return;
    box.current.scrollTop = Math.ceil((first + wanted) * STRIDE);
    setScrolled(box.current.scrollTop);
  }, [selected, revision]);

  return (
    <div {...attributes} ref={box} onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}>
      <div class="viewport" role="presentation" style={{ height }}>
        <div ref={sheet} role="presentation">
          {Array.from({ length: count }, (_, at) => children(first + at))}
        </div>
      </div>
      <div role="presentation" style={{ height: Math.max(0, length - 1) * STRIDE }} />
    </div>
  );
}

/** All positions count rows from the first that is drawn. Undefined if the row and the next are in sight already. */
function topThatShows(
  row: number,
  top: number,
  heights: readonly number[],
  room: number,
): number | undefined {
  if (row < -1 || row >= heights.length) return row - LEAD;
  if (row < top) return row;
  let left = room;
  for (let at = Math.min(row + 1, heights.length - 1); at >= 0; at--) {
    if (heights[at] > left) {
      const least = Math.min(row, at + 1 - left / heights[at]);
      return least > top ? least : undefined;
    }
    left -= heights[at];
  }
  return undefined;
}
