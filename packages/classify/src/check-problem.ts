import { type ClassificationProblem, type Examples, IsoglossError, UNLABELLED } from '@isogloss/core';

/** One machine is solved, and one weight vector kept, for each class. */
const MAX_CLASSES = 1000;

export function checkProblem({ classes, train, dev }: ClassificationProblem): void {
  if (classes > MAX_CLASSES) {
    throw new IsoglossError('limit', `There are ${classes} classes, and the limit is ${MAX_CLASSES}.`, {
      remedy: 'Check that the labels are categories, and merge the rare ones.',
    });
  }
  checkExamples(train, classes, 'training');
  checkExamples(dev, classes, 'dev');
  const found = new Set(train.labels.filter((label) => label !== UNLABELLED)).size;
  if (found < 2) {
    throw new IsoglossError(
      'input',
      `A classifier needs two classes or more, and the training labels have ${found}.`,
    );
  }
}

function checkExamples({ source, target, labels }: Examples, classes: number, name: string): void {
  const [sources, targets] = [source.matrix.rows, target.matrix.rows];
  if (sources !== labels.length || targets !== labels.length) {
    throw new IsoglossError(
      'input',
      `The ${name} items have ${sources} source rows, ${targets} target rows and ${labels.length} labels.`,
      { remedy: 'Give one of each for every item, in the same order.' },
    );
  }
  const stray = labels.find((label) => label < UNLABELLED || label >= classes);
  if (stray !== undefined) {
    throw new IsoglossError('input', `The ${name} labels hold ${stray}, and there are ${classes} classes.`, {
      remedy: `Number the classes from 0, and give ${UNLABELLED} for no label.`,
    });
  }
}
