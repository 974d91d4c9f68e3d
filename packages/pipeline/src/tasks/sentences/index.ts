export { alignSegments, type Segment, type SegmentOptions, type SegmentSettings } from './align-segments.js';
export { segmentTable } from './table.js';
