export { type ClusterExecutorOptions, createClusterExecutor } from './create-cluster-executor.js';
export { type JobServer, type ServeOptions, serveJobs } from './serve-jobs.js';
export type { ClusterSettings } from './settings.js';
