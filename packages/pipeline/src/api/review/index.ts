export { alignmentReport } from './alignment-report.js';
export { type AlignmentReportOptions, reviewOf } from './review-of.js';
