// Each view's first answer in Firefox and WebKit. Playwright drives only its own builds of those,
// so the browser is sent to a page that opens the views in a frame and posts what they say.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { onPath, serve } from "./site.js";

/** What each view opens with, and whether it draws a chart. */
const VIEWS = {
  // 4d6kh3 averages 15869/1296.
  dice: [/12\.24/, true],
  ruin: [/chance of ruin/, true],
  nim: [/Your move/, false],
  pi: [/3\.1[345]/, true],
  luhn: [/is valid/, false],
  // F(1000)
  fibonacci: [/43466557686937456435/, false],
  lychrel: [/8813200023188/, false],
};

/** Runs in the browser. */
async function tour(views) {
  const seen = {};
  for (const view of views) {
    const frame = Object.assign(document.createElement("iframe"), { src: `./#/${view}` });
    frame.style = "width: 1000px; height: 700px";
    document.body.replaceChildren(frame);
    const find = (selector) => frame.contentDocument?.querySelector(selector);
    while (!find(".verdict, [role=alert]") || find("[aria-busy=true]")) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    seen[view] = {
      text: find("main").textContent,
      alert: find("[role=alert]")?.textContent ?? null,
      hasChart: !!find(".chart [role=img]"),
      layout: frame.contentWindow.getComputedStyle(find(".workbench")).display,
    };
  }
  await fetch("seen", { method: "POST", body: JSON.stringify(seen) });
}

function firefox(url, folder) {
  // With the test's own host for its proxy, Firefox's calls home go nowhere.
  const { hostname, port } = new URL(url);
  const preferences = { "network.proxy.type": 1, "network.proxy.failover_direct": false };
  for (const scheme of ["http", "ssl"]) {
    preferences[`network.proxy.${scheme}`] = hostname;
    preferences[`network.proxy.${scheme}_port`] = Number(port);
  }
  preferences["network.proxy.allow_bypass"] = false;
  preferences["network.dns.disabled"] = true;
  preferences["network.captive-portal-service.enabled"] = false;
  preferences["network.connectivity-service.enabled"] = false;
  const lines = Object.entries(preferences).map(
    (pair) => `user_pref(${pair.map((part) => JSON.stringify(part))});\n`,
  );
  writeFileSync(join(folder, "user.js"), lines.join(""));
  return [onPath("firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", folder, url];
}

/** WebKitGTK's own small browser, where Debian and Ubuntu put it. It needs a screen. */
function webkit(url) {
  const browser = (existsSync("/usr/lib") ? readdirSync("/usr/lib") : [])
    .flatMap((system) => ["4.1", "4.0"].map((api) => `/usr/lib/${system}/webkit2gtk-${api}`))
    .map((folder) => join(folder, "MiniBrowser"))
    .find(existsSync);
  return [browser && onPath("xvfb-run"), "--auto-servernum", browser, url];
}

for (const [name, commandFor] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  test(`each view answers in ${name}`, { timeout: 600_000 }, async (context) => {
    const host = await serve();
    const folder = mkdtempSync(join(tmpdir(), "heptad-"));
    let browser;
    context.after(async () => {
      host.close();
      if (browser?.exitCode === null) {
        process.kill(-browser.pid);
        await once(browser, "exit");
      }
      rmSync(folder, { recursive: true, maxRetries: 10 });
    });

    const [program, ...args] = commandFor(`${host.url}tour`, folder);
    if (!program) {
      assert.ok(!process.env.HEPTAD_ALL_BROWSERS, `${name} is not installed`);
      return context.skip(`${name} is not installed`);
    }
    const seen = await new Promise((resolve, reject) => {
      host.intercept = (request, response) => {
        if (request.url.endsWith("/seen")) resolve(json(request).finally(() => response.end()));
        else if (request.url.endsWith("/tour")) {
          const script = `(${tour})(${JSON.stringify(Object.keys(VIEWS))})`;
          response.writeHead(200, { "content-type": "text/html" });
          response.end(`<!doctype html><body><script>${script}</script>`);
        } else return false;
        return true;
      };
      const env = { ...process.env, HOME: folder };
      browser = spawn(program, args, { env, detached: true, stdio: "ignore" });
      browser.on("exit", (code) => reject(new Error(`${name} ended early, with ${code}`)));
    });

    for (const [view, [answer, hasChart]] of Object.entries(VIEWS)) {
      const { text, ...rest } = seen[view];
      assert.deepEqual(rest, { alert: null, hasChart, layout: "grid" }, view);
      assert.match(text, answer);
    }
  });
}
