import { pages, snapshots } from "./plugins/imports.js";
import { serviceWorker } from "./plugins/offline.js";

export default {
  base: "./",
  plugins: [pages(), snapshots(), serviceWorker()],
  build: {
    outDir: "../../target/web",
    // The least browsers that docs/web.md names.
    target: ["chrome111", "firefox121", "safari16.4"],
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: "licences.md" },
  },
};
