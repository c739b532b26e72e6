// A static host on this machine, which can be made to fail as real ones do.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** The site lies below the top of its host, as it may on a real one. */
const BASE = "/some/folder/";

/** There is none for `.wasm`, which many hosts do not know either. */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/**
 * Serves `host.folder`. While `host.intercept` is set it sees each request first, and returns true
 * for one that it has dealt with.
 */
export async function serve(folder) {
  const server = createServer(async (request, response) => {
    if (host.intercept?.(request, response)) return;
    const { pathname } = new URL(request.url, host.url);
    const name = pathname.slice(BASE.length) || "index.html";
    const content = await readFile(join(host.folder, name)).catch(() => undefined);
    if (!content || !pathname.startsWith(BASE)) return response.writeHead(404).end();
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "cache-control": "no-cache" }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = {
    folder,
    url: `http://127.0.0.1:${server.address().port}${BASE}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return host;
}
