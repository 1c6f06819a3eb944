import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import launch from 'open';
import sirv from 'sirv';
import { packParcel, parcelId } from '../formats/parcel';
import { InputError } from '../library/read';
import { inputAt, systemMessage } from './files';
import { includesOf } from './includes';
import { exitCodes, writeOut } from './output';

const host = '127.0.0.1';
/** Autosaves belong to an address, so the port stays the same while it is free. */
const usualPort = 4747;

/** Serves the editor with one file in its page, until the process is ended. `site` is the folder of the built editor. */
export async function openCommand(
  path: string,
  site: string,
  flags: { port?: number; browser: boolean },
): Promise<number> {
  const template = readFileSync(join(site, 'index.html'), 'utf8');
  const page = (): string => {
    const input = inputAt(path);
    const parcel = packParcel({ name: basename(path), text: input.text, includes: includesOf(input) });
    return template.replace(
      '<body>',
      () => `<body><script type="application/json" id="${parcelId}">${parcel}</script>`,
    );
  };
  page();
  // Other users of this machine can reach the port too, but do not know the path.
  const base = `/${randomUUID()}/`;
  const assets = sirv(site);
  const answer = (request: IncomingMessage, response: ServerResponse): void => {
    const { url = '', headers, socket, method } = request;
    const end = (status: number, text: string, type = 'text/plain'): void =>
      void response
        .writeHead(status, { 'Content-Type': `${type}; charset=utf-8`, 'Cache-Control': 'no-store' })
        .end(text);
    response
      .setHeader('X-Content-Type-Options', 'nosniff')
      .setHeader('Content-Security-Policy', "frame-ancestors 'none'");
    const isLocal = [host, 'localhost'].some((name) => headers.host === `${name}:${socket.localPort}`);
    if (!isLocal || !url.startsWith(base) || (method !== 'GET' && method !== 'HEAD'))
      return end(404, 'Use the address that mscope open printed.');
    request.url = url.slice(base.length - 1);
    if (request.url !== '/') return assets(request, response);
    try {
      end(200, page(), 'text/html');
    } catch (error) {
      end(500, (error as Error).message);
    }
  };
  const server = createServer(answer);
  const listen = (port: number): Promise<unknown> => once(server.listen(port, host), 'listening');
  try {
    await (flags.port === undefined ? listen(usualPort).catch(() => listen(0)) : listen(flags.port));
  } catch (error) {
    throw new InputError(`The editor cannot be served: ${systemMessage(error)}`, path);
  }
  const address = `http://${host}:${(server.address() as AddressInfo).port}${base}`;
  await writeOut([`${address}\n`]);
  process.stderr.write('Press Ctrl+C to stop.\n');
  if (flags.browser && process.stdout.isTTY) await launch(address).catch(() => undefined);
  return exitCodes.clean;
}
