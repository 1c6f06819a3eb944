#!/usr/bin/env node
// Starts the command line from the bytecode that the build kept, which saves compiling a megabyte at each call.
// Under another Node than the build's, the source is compiled as usual.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

interface Module {
  exports: unknown;
}

/** Only the build sets this, so an installed copy writes nothing. */
const keepsBytecode = process.env.MSCOPE_BUILD === 'keep-bytecode';

const modules = new Map<string, Module>();

function compile(path: string): Script {
  // V8 refuses the bytecode of another version or other flags, but does not look at the kind of machine.
  const bytecode = `${path}.${process.version}-${process.platform}-${process.arch}.bytecode`;
  const script = new Script(`(function(exports,require,module,__filename){${readFileSync(path, 'utf8')}\n})`, {
    filename: path,
    cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
  });
  // V8 compiles a function at its first call, so by the exit it has all that the command needs.
  if (keepsBytecode) process.on('exit', () => writeFileSync(bytecode, script.createCachedData()));
  return script;
}

/** `require` for the chunks of the bundle. Node's own takes no bytecode. */
function load(path: string): unknown {
  const known = modules.get(path);
  if (known) return known.exports;
  const module: Module = { exports: {} };
  modules.set(path, module);
  const requireHere = (name: string): unknown =>
    name.startsWith('.') ? load(join(dirname(path), name)) : process.getBuiltinModule(name);
  compile(path).runInThisContext()(module.exports, requireHere, module, path);
  return module.exports;
}

// Node 20 optimises so eagerly that its compiler works as long as the checks do. Later versions have a cheaper compiler
// in between, and complain of the first flag. Bytecode holds for one set of flags, so they are set before any is loaded.
if (process.version.startsWith('v20.'))
  setFlagsFromString('--interrupt-budget=400000 --max-inlined-bytecode-size-cumulative=200');

load(join(__dirname, 'main.js'));
