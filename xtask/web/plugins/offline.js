import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

/** Writes the service worker, headed by the files of this build and a version made from them. */
export function serviceWorker() {
  return {
    name: "service-worker",
    enforce: "post",
    generateBundle(_options, bundle) {
      const assets = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
      const code = readFileSync(new URL("../src/service-worker.js", import.meta.url), "utf8");
      // An asset's name holds a hash of its content.
      const hash = createHash("sha256").update(`${assets} ${bundle["index.html"].source}`);
      const build = {
        version: hash.update(code).digest("hex").slice(0, 12),
        files: ["./", ...assets],
        entries: assets.filter((name) => bundle["index.html"].source.includes(name)),
      };
      this.emitFile({
        type: "asset",
        fileName: "service-worker.js",
        source: `self.build = ${JSON.stringify(build)};\n${code}`,
      });
    },
  };
}
