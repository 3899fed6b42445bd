/** The library's lessons, which `tools/wasm.mjs` writes out when the page is built. */
import written from '../../wasm/lessons.json';
import type { Drill, Lesson } from './library';

const all = written as { lesson: Lesson; examples: Drill[] }[];

export function lessons(): Lesson[] {
  return all.map(({ lesson }) => lesson);
}

/** The examples that go with a lesson's words, one for each of its drills. */
export function examples(name: string): Drill[] {
  return all.find(({ lesson }) => lesson.name === name)?.examples ?? [];
}
