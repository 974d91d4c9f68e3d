import type { Task, Team } from '@isogloss/core';

/** Starts the team's workers and has them load this package, while the caller goes on with work of its own. */
export function wakeTeam(team: Team): void {
  team.map(wakeTask, undefined, team.size);
}

export const wakeTask: Task<undefined, void> = {
  module: import.meta.url,
  name: 'wakeTask',
  open: () => () => {},
};
