import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { check, hint, review, solve } from 'taquin';
import ts from 'typescript';
import { EASY, ENDLESS, IMPOSSIBLE, RING } from './boards.js';

const USES = `
  import { type Answer, type Check, type Hint, type Review, scramble, solve } from 'taquin';
  import * as inWorker from 'taquin/async';
  const length: number | null = solve(scramble('3x3', { seed: 1n }), { goal: 'first' }).length;
  const later: Promise<Hint> = inWorker.hint('1 2/0 3', { signal: AbortSignal.abort() });
  // @ts-expect-error
  solve('1 2/0 3', { mode: 'fast' });
`;

function faultsOf(file, options) {
  const usual = {
    target: ts.ScriptTarget.ES2022,
    strict: true,
    types: [],
    skipDefaultLibCheck: true,
  };
  const faults = ts.getPreEmitDiagnostics(ts.createProgram([file], { ...usual, ...options }));
  return faults.map((fault) => ts.flattenDiagnosticMessageText(fault.messageText, '\n'));
}

test('the declared types hold real results, field for field', () => {
  const boards = [EASY, IMPOSSIBLE, RING, 'start: 1 0/3 2\ngoal: 0 1/3 2'];
  const cut = { mode: 'shortest', nodeLimit: 1000 };
  const ways = [{ mode: 'human' }, { metric: 'multi' }];
  const results = {
    Answer: [
      ...boards.map((b) => solve(b)),
      ...ways.map((o) => solve(EASY, o)),
      solve(ENDLESS, cut),
    ],
    Check: boards.map((board) => check(board)),
    Hint: [...boards.map((b) => hint(b)), ...ways.map((o) => hint(EASY, o)), hint(ENDLESS, cut)],
    Review: [review(EASY, 'LUDLU'), review(EASY, 'LD'), review(IMPOSSIBLE, 'R')],
  };
  const claims = Object.entries(results).map(
    ([type, values]) => `const all${type}s: ${type}[] = ${JSON.stringify(values)};`,
  );
  writeFileSync('uses.mts', USES + claims.join('\n'));
  // These two resolutions reach the entry points for Node.js and for browsers.
  for (const module of [ts.ModuleKind.NodeNext, ts.ModuleKind.Preserve])
    assert.deepEqual(faultsOf('uses.mts', { module }), []);
});

test("the declarations serve a CommonJS project that lacks the DOM's types", () => {
  // Node's own types declare this, but not the namespace WebAssembly.
  const globals =
    'declare global { var AbortSignal: { abort(): AbortSignal }; interface AbortSignal {} }';
  writeFileSync('uses.cts', USES + globals);
  // The first of these resolves modules in the old way, which does not read `exports`.
  for (const module of [ts.ModuleKind.CommonJS, ts.ModuleKind.NodeNext])
    assert.deepEqual(faultsOf('uses.cts', { module, lib: ['lib.es2022.d.ts'] }), []);
});
