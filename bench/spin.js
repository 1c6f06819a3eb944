import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { printTable, timeCommand } from './measure.js';
import { promela, protocolFamily, protocolText } from './protocols.js';

/** The family, size, whether it is faulty, whether Spin can finish it, and the target. */
const runs = [
  ['ring', 17, false, true, '2×, no more memory'],
  ['ring', 15, true, true, 'sooner'],
  ['sessions', 5, true, true, 'sooner'],
  ['sessions', 20, false, false, '1 s'],
  ['tree', 24, false, true, ''],
];

const spinScript =
  'spin -a m.pml && gcc -w -O2 -DSAFETY -DBFS -DNOREDUCE -DNOCOMP -DNOBOUNDCHECK pan.c -o pan && ./pan -w24';

/** From the model to the verdict, compiling included. Gives nothing where Spin is not installed. */
function timeSpin(folder) {
  const start = performance.now();
  const { stdout } = spawnSync('sh', ['-c', spinScript], { cwd: folder, encoding: 'utf8' });
  const seconds = (performance.now() - start) / 1000;
  const states = Number(/(\S+) states, stored/.exec(stdout)?.[1]);
  if (!states) return undefined;
  const { stderr } = spawnSync('time', ['-f', '%M', './pan', '-w24'], { cwd: folder, encoding: 'utf8' });
  return { seconds, states, megabytes: Number(stderr?.trim().split('\n').at(-1)) / 1024 };
}

export function benchProtocols() {
  const folder = mkdtempSync(join(tmpdir(), 'mscope-bench-'));
  const rows = runs.map(([family, size, isBad, suitsSpin, target]) => {
    const components = protocolFamily(family, size, isBad);
    writeFileSync(join(folder, 'm.bp'), protocolText(components));
    writeFileSync(join(folder, 'm.pml'), promela(components));
    const ours = timeCommand(['check', join(folder, 'm.bp')]);
    const theirs = suitsSpin ? timeSpin(folder) : undefined;
    const cost = ({ seconds, megabytes }) =>
      `${seconds.toFixed(2)} s${megabytes ? `, ${Math.round(megabytes)} MB` : ''}`;
    const comparison = theirs
      ? [cost(theirs), theirs.states.toLocaleString('en'), `${(theirs.seconds / ours.seconds).toFixed(1)}×`]
      : ['', '', ''];
    return [`\`${family} ${size}${isBad ? ' --bad' : ''}\``, cost(ours), ours.status, ...comparison, target];
  });
  rmSync(folder, { recursive: true });
  printTable(
    'Behavior protocols, model to verdict',
    ['Input', 'mscope', 'Exit status', 'Spin', 'Spin’s states', 'Ratio', 'Target'],
    rows,
  );
}
