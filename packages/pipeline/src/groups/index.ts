export { alignGroups, type GroupedAlignment, type GroupOptions } from '../api/align-groups.js';
export type { SiteAlignment, SiteOptions } from '../api/align-site.js';
export { type GroupReadOptions, readGroups } from './read-groups.js';
export type { GroupMatch } from './results.js';
