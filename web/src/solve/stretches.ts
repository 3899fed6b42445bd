/** A solution, divided by the instructions of the method. */
import type { Step } from '../engine/library';

/** The slides `from`…`to` of a solution, which may carry out an instruction of the method. */
export interface Stretch {
  from: number;
  to: number;
  step?: Step;
  /** How many of the solution's slides come before the step. */
  stepStart: number;
  /** The step's summary, on its first stretch. */
  heading?: string;
  text?: string;
}

export function stretchesOf(steps: Step[], length: number): Stretch[] {
  if (steps.length === 0) return [{ from: 0, to: length, stepStart: 0 }];
  let end = 0;
  return steps.flatMap((step) => {
    const stepStart = end;
    return step.instructions.map(({ text, slides }, index) => {
      const heading = index === 0 ? step.summary : undefined;
      return { from: end, to: (end += slides), step, stepStart, heading, text };
    });
  });
}
