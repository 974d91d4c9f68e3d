export { ensureHeap } from './heap.js';
export { createThreadExecutor, type ThreadExecutorOptions } from './jobs/create-thread-executor.js';
export { type MachineLimits, machineLimits } from './limits.js';
export { importPluginModule } from './plugins/import-plugin-module.js';
export { createTeam, type TeamOptions, type ThreadTeam } from './team/create-team.js';
