/** As `--row` in the style sheet. */
const ROW_HEIGHT = 56;
const SPARE_ROWS = 4;

/** A list box that holds only the rows in sight, so that its length costs nothing. */
export class VirtualList {
  readonly #box: HTMLElement;
  readonly #render: (position: number) => HTMLElement;
  #length = 0;
  #selected = 0;

  constructor(
    box: HTMLElement,
    render: (position: number) => HTMLElement,
    onPick: (position: number) => void,
  ) {
    this.#box = box;
    this.#render = render;
    box.addEventListener('scroll', () => this.#draw());
    box.addEventListener('click', ({ target }) => {
      const row = (target as Element).closest('[role=option]');
      if (row !== null) onPick(Number(row.ariaPosInSet) - 1);
    });
    new ResizeObserver(() => this.#draw()).observe(box);
  }

  get rowsInSight(): number {
    return Math.floor(this.#box.clientHeight / ROW_HEIGHT);
  }

  /** Draws the rows afresh, with the selected one in sight. */
  show(length: number, selected: number): void {
    const box = this.#box;
    [this.#length, this.#selected] = [length, selected];
    box.style.setProperty('--rows', String(length));
    const top = selected * ROW_HEIGHT;
    box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + 2 * ROW_HEIGHT - box.clientHeight));
    this.#draw();
    if (length > 0) box.setAttribute('aria-activedescendant', `row-${selected}`);
    else box.removeAttribute('aria-activedescendant');
  }

  #draw(): void {
    const first = Math.floor(this.#box.scrollTop / ROW_HEIGHT) - SPARE_ROWS;
    const near = Array.from({ length: this.rowsInSight + 2 * SPARE_ROWS }, (_, at) => first + at);
    // The selected row stays when it is scrolled away, since a screen reader's focus is on it.
    const positions = [...new Set([...near, this.#selected])].filter((at) => at >= 0 && at < this.#length);
    this.#box.replaceChildren(...positions.sort((a, b) => a - b).map((position) => this.#option(position)));
  }

  #option(position: number): HTMLElement {
    const row = this.#render(position);
    row.style.setProperty('--position', String(position));
    return Object.assign(row, {
      id: `row-${position}`,
      role: 'option',
      ariaSelected: String(position === this.#selected),
      ariaPosInSet: String(position + 1),
      ariaSetSize: String(this.#length),
    });
  }
}
