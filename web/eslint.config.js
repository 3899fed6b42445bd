import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const nodeGlobals = Object.fromEntries(
  Object.getOwnPropertyNames(globalThis).map((name) => [name, 'readonly']),
);

export default defineConfig(
  { ignores: ['dist', 'wasm', 'test-results'] },
  js.configs.recommended,
  ts.configs.strict,
  // tsc knows the globals of each file.
  { files: ['tools/**'], rules: { 'no-undef': 'off' } },
  // The JavaScript package, which these rules cover too, has tests that Node.js runs as they are.
  { files: ['tests/*.js'], languageOptions: { globals: nodeGlobals } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // Text from links and pastes stays text.
      'no-restricted-syntax': [
        'error',
        ':matches(Identifier, JSXIdentifier)[name=/innerHTML|outerHTML|insertAdjacentHTML/i]',
      ],
    },
  },
);
