/** The words of a step of the method. They all come from the library. */
import type { JSX } from 'preact';
import type { Step } from '../engine/library';

/** The instruction that is in hand once `made` of the step's slides have been made. */
export function instructionAt({ instructions }: Step, made: number): string | undefined {
  let end = 0;
  return instructions.find(({ slides }) => made < (end += slides))?.text;
}

/** What is being done, and what the next slide is for. */
export function Caption({ step, made }: { step: Step; made: number }): JSX.Element {
  return (
    <p class="caption">
      <strong>{instructionAt(step, made) ?? 'Done.'}</strong> {step.reasons[made]}
    </p>
  );
}

export function Plan({ step }: { step: Step }): JSX.Element {
  return (
    <>
      <p>{step.summary}</p>
      <Instructions texts={step.instructions.map(({ text }) => text)} />
    </>
  );
}

export function Instructions({ texts }: { texts: string[] }): JSX.Element {
  return (
    <ol class="instructions">
      {texts.map((text, index) => (
        <li key={index}>{text}</li>
      ))}
    </ol>
  );
}
