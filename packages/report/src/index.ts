export { latexTable } from './latex-table.js';
export { markdownTable } from './markdown-table.js';
export type { Plot, PlotPoint } from './plot.js';
export { type ResultsPage, resultsPage } from './results-page.js';
export type {
  Review,
  ReviewCandidate,
  ReviewDecision,
  ReviewPair,
  ReviewSentences,
} from './review/review.js';
export { reviewPage } from './review/review-page.js';
export { formatSignature } from './signature.js';
export { svgPlot } from './svg-plot.js';
export { type ResultTable, significanceMark, type TableCell } from './table.js';
