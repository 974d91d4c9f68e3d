export { type CrawlOptions, readCrawl } from './read-crawl.js';
export { type GroupReadOptions, readGroups } from './read-groups.js';
export type { GroupMatch } from './results.js';
