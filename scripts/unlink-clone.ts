// When npm installs globally from git, it links its temporary clone in the package's place, unpacks the package
// through that link and deletes the clone. An empty folder there lets the package stay.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const { npm_config_global: isGlobal, npm_config_global_prefix: prefix } = process.env;
const clone = realpathSync('.');

if (isGlobal === 'true' && prefix && basename(clone).startsWith('git-clone') && !process.env._PACOTE_NO_PREPARE_) {
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'mscope');
  if (existsSync(place) && lstatSync(place).isSymbolicLink() && realpathSync(place) === clone) {
    unlinkSync(place);
    mkdirSync(place);
  }
}
