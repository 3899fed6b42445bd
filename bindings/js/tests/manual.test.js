import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { examples } from './manual.js';

test('each example prints what its comments say, and then lets the process end', () => {
  assert.ok(examples('js').length > 0);
  for (const code of examples('js')) {
    const expected = Array.from(code.matchAll(/; \/\/ (.*\n)/g), ([, line]) => line).join('');
    const words = ['--input-type=module', '--eval', code];
    assert.equal(execFileSync(process.execPath, words, { encoding: 'utf8' }), expected);
  }
});
