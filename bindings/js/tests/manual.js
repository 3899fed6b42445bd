import { readFileSync } from 'node:fs';

/** The blocks of code in one language, from the manual's page as the package carries it. */
export function examples(language) {
  const page = readFileSync('node_modules/taquin/README.md', 'utf8');
  const blocks = page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, 'gms'));
  return Array.from(blocks, ([, code]) => code);
}
