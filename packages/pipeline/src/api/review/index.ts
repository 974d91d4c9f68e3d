export { type AlignmentReportOptions, alignmentReport } from './alignment-report.js';
