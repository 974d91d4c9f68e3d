export interface PlotPoint {
  readonly series: string;
  readonly x: number | string;
  readonly y: number;
  /** The ends of its error bar. */
  readonly low?: number;
  readonly high?: number;
}

export interface Plot {
  readonly title: string;
  /** Lines unless given. Bars stand in a group for each x. Dots have a row for each x, which suits long names. */
  readonly kind?: 'line' | 'bar' | 'dot';
  readonly xLabel: string;
  readonly yLabel: string;
  /** For lines over positive numbers. */
  readonly scale?: 'linear' | 'log';
  readonly points: readonly PlotPoint[];
  /** Levels that do not depend on x, such as a baseline's. Each is drawn as a dashed rule. */
  readonly references?: readonly { readonly label: string; readonly y: number }[];
  /** Shown below, such as what the error bars are. */
  readonly note?: string;
  readonly signature?: string;
}
