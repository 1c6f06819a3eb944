import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { printTable, timeCommand } from './measure.js';
import { workload } from './workloads.js';

const graphChecks = ['check', '--checks', 'race,non-local-choice,divergence'];

const withoutChoreography = [
  'check',
  '--checks',
  'unread-statement,unmatched-message,undefined-reference,recursion,unreachable,dead-end,endless-loop,cyclic-order,fifo-overtaking,false-underspecification,non-local-ordering,race,silent-branch,non-local-choice,divergence,implied-scenario',
];
const names = new Map([
  [graphChecks, 'graph checks'],
  [withoutChoreography, '`check`, choreography checks off'],
]);

/** The family, size, lifelines, command and target of each run. */
const runs = [
  ['chart', 1000, 10, ['check'], '0.18 s'],
  ['chart', 10_000, 10, ['check']],
  ['chart', 100_000, 10, ['check'], '2 s, 600 MB'],
  ['chart', 100_000, 10, withoutChoreography, 'over 2/3 of the above'],
  ['log', 10_000, 10, ['check']],
  ['log', 100_000, 10, ['check'], '4 s, 600 MB'],
  ['log', 100_000, 10, ['check', '--json'], '4 s, 600 MB'],
  ['chart', 5000, 10, ['render']],
  ...['mermaid', 'plantuml', 'mscgen'].flatMap((language) =>
    [10_000, 100_000].map((size) => [language, size, 10, ['check']]),
  ),
  ['long-lines', 1_000_000, 10, ['check']],
  ['folder', 1000, 10, ['check'], '3 s'],
  ['diamonds', 100, 10, graphChecks, '0.3 s'],
  ['diamonds', 1000, 10, graphChecks, '2 s, 500 MB'],
  ['tangle', 40, 10, graphChecks, '0.3 s'],
  ['tangle', 50, 10, graphChecks],
  ['tangle', 500, 10, graphChecks, '2 s, 500 MB'],
  ['diamonds', 1000, 30, graphChecks],
  ['tangle', 500, 30, graphChecks],
  ['undecidable', 1000, 10, graphChecks],
  ['nested', 30, 10, graphChecks],
  ['racy-tangle', 40, 10, graphChecks],
  ['diamonds', 100, 10, ['check'], '1 s'],
  ['tangle', 40, 10, ['check'], '1 s'],
  ['diamonds', 1000, 10, ['check']],
  ['diamonds', 1000, 10, withoutChoreography, 'over 2/3 of the above'],
  ['tangle', 500, 10, ['check']],
  ['fork', 12, 10, ['check']],
  ['fork', 200, 10, ['check']],
  ['log', 1000, 10, ['check', '--fixes', '1']],
  ['diamonds', 100, 30, ['check']],
  ['nested', 30, 10, ['check']],
  ['pipeline', 3, 10, ['check']],
  ['pipeline', 12, 10, ['check'], 'within its budget'],
  ['diamonds', 100, 10, ['render']],
  ['log', 100, 10, ['report']],
  ['log', 10_000, 10, ['report']],
  ['diamonds', 100, 10, ['report']],
  ['chart', 10_000, 10, ['project', '--keep', 'P1,P2,P3']],
  ['chart', 100_000, 10, ['project', '--keep', 'P1,P2,P3']],
  ['tangle', 20, 5, ['project', '--keep', 'P1,P2'], '1 s'],
  ['tangle', 200, 5, ['project', '--keep', 'P1,P2']],
  ['racy-tangle', 20, 5, ['project', '--keep', 'P1,P2'], '1 s'],
  ['scenario', 10_000, 10, ['compare'], '1 s'],
  ['scenario', 100_000, 10, ['compare']],
];

/** Files of 10 to 40 messages, in turn in each language. */
function fillFolder(path, count, seed) {
  mkdirSync(path);
  const kinds = Object.entries({ mermaid: 'mmd', plantuml: 'puml', mscgen: 'msc', chart: 'mpr' });
  for (let index = 0; index < count; index++) {
    const [family, extension] = kinds[index % kinds.length];
    writeFileSync(join(path, `${index}.${extension}`), workload(family, 10 + (index % 31), seed + index, 5));
  }
}

export function benchCommandLine(seed) {
  const folder = mkdtempSync(join(tmpdir(), 'mscope-bench-'));
  const rows = runs.map(([family, size, lifelines, command, target = '']) => {
    const file = join(folder, `${family}.mpr`);
    if (family === 'folder') fillFolder(file, size, seed);
    else writeFileSync(file, workload(family, size, seed, lifelines));
    const others = family === 'scenario' ? [join(folder, 'specification.mpr')] : [];
    for (const other of others) writeFileSync(other, workload('tangle', 40, seed));
    const { status, megabytes, seconds } = timeCommand([...command, file, ...others]);
    const input = `\`${family} ${size}\`${lifelines === 10 ? '' : `, ${lifelines} lifelines`}`;
    const shown = names.get(command) ?? `\`${command.join(' ')}\``;
    return [input, shown, `${seconds.toFixed(2)} s`, `${Math.round(megabytes)} MB`, status, target];
  });
  rmSync(folder, { recursive: true });
  printTable('Command line, whole process', ['Input', 'Command', 'Time', 'Peak memory', 'Exit status', 'Target'], rows);
}
