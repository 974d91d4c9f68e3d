export interface Ends {
  readonly row: number;
  readonly column: number;
}

/** The size of a connected component. A row or a column has a place for each partner that it can take. */
export interface Extent {
  readonly rowPlaces: number;
  readonly columnPlaces: number;
  readonly edges: number;
}

const NOTHING: Extent = { rowPlaces: 0, columnPlaces: 0, edges: 0 };

/** The connected components of a bipartite graph as its edges are added, by union–find. Rows come before columns. */
export class Forest {
  readonly #rows: number;
  readonly #k: number;
  readonly #parents: Int32Array;
  readonly #degrees: Int32Array;
  readonly #extents = new Map<number, Extent>();

  constructor({ rows, columns }: { readonly rows: number; readonly columns: number }, k: number) {
    this.#rows = rows;
    this.#k = k;
    this.#parents = Int32Array.from({ length: rows + columns }, (_, node) => node);
    this.#degrees = new Int32Array(rows + columns);
  }

  rootOf(start: number): number {
    const parents = this.#parents;
    let node = start;
    for (; parents[node] !== node; node = parents[node]) parents[node] = parents[parents[node]];
    return node;
  }

  /** The extent that the edge's component would have with it. */
  extentWith({ row, column }: Ends): Extent {
    const [first, second] = [this.rootOf(row), this.rootOf(this.#rows + column)];
    const own = this.#extents.get(first) ?? NOTHING;
    const other = first === second ? NOTHING : (this.#extents.get(second) ?? NOTHING);
    return {
      rowPlaces: own.rowPlaces + other.rowPlaces + Number(this.#degrees[row] < this.#k),
      columnPlaces:
        own.columnPlaces + other.columnPlaces + Number(this.#degrees[this.#rows + column] < this.#k),
      edges: own.edges + other.edges + 1,
    };
  }

  add(edge: Ends): Extent {
    const extent = this.extentWith(edge);
    const root = this.rootOf(this.#rows + edge.column);
    this.#parents[this.rootOf(edge.row)] = root;
    this.#extents.set(root, extent);
    this.#degrees[edge.row]++;
    this.#degrees[this.#rows + edge.column]++;
    return extent;
  }
}
