import { spawnSync } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const sample = 'examples/registration-race.mpr';

/** Makes the bundle in `folder` a program, and runs the common commands so that `src/cli/launch.ts` has their bytecode. */
export function finishCommandLine(folder: string): void {
  const program = join(folder, 'mscope.js');
  chmodSync(program, 0o755);
  writeFileSync(join(folder, 'package.json'), '{ "type": "commonjs" }\n');
  const run = (...words: string[]): void => {
    const env = { ...process.env, MSCOPE_BUILD: 'keep-bytecode' };
    const { status, stderr } = spawnSync(process.execPath, [program, ...words], {
      env,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    // Status 1 means findings.
    if (status !== 0 && status !== 1) throw new Error(`“mscope ${words.join(' ')}” failed. ${stderr}`);
  };
  const converted = mkdtempSync(join(tmpdir(), 'mscope-build-'));
  try {
    run('convert', sample, '--to', 'plantuml', '-o', join(converted, 'sample.puml'));
    run('convert', sample, '--to', 'mscgen', '-o', join(converted, 'sample.msc'));
    run('check', converted, sample, 'examples/competing-initiatives.mpr', 'examples/bugs/double-charge.mmd');
    run('check', 'scripts/warm-up', '--fixes', '1');
    run('render', sample);
    run('report', 'examples/competing-initiatives.mpr');
    run('project', 'docs/checkout.mmd', '--keep', 'Shop');
    run('render', converted, 'docs/checkout.mmd', '-o', join(converted, 'pictures'));
    run('render', sample, '-o', join(converted, 'sample.png'));
  } finally {
    rmSync(converted, { recursive: true });
  }
}
