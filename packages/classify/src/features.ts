import type { Matrix, Sides } from '@isogloss/core';
import { stackRows } from '@isogloss/linalg';

/** Items as rows of matrices that stand side by side, with a constant 1 after them for the bias. */
export type Features = {
  readonly parts: readonly Matrix[];
  /** 0 for an item whose side is missing. */
  readonly present: Uint8Array;
};

export type LabelledFeatures = Sides<Features> & { readonly labels: Int32Array };

export function widthOf({ parts }: Features): number {
  return parts.reduce((width, part) => width + part.columns, 1);
}

/** The items of one, then those of the other. */
export function stackItems(first: Features, second: Features): Features {
  const present = new Uint8Array(first.present.length + second.present.length);
  present.set(first.present);
  present.set(second.present, first.present.length);
  return { parts: first.parts.map((part, at) => stackRows([part, second.parts[at]])), present };
}
