/** A test skips itself where a program is missing. Where all should be installed, that is a failure. */
export const noSkips = {
  onTestRunEnd(modules) {
    for (const test of modules.flatMap((module) => [...module.children.allTests('skipped')])) {
      console.error(`Skipped, though ISOGLOSS_TEST_ALL is set: ${test.module.moduleId}: ${test.fullName}`);
      process.exitCode = 1;
    }
  },
};
