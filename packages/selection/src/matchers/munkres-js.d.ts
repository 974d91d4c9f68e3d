declare module 'munkres-js' {
  /** The [row, column] pairs of the cheapest assignment. */
  export default function munkres(costs: number[][]): [number, number][];
}
