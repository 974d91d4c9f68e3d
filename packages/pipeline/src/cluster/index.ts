export { type ClusterOptions, openCluster } from './open-cluster.js';
export { type RunningWorker, startWorker, type WorkerOptions } from './start-worker.js';
