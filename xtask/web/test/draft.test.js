// The rules of a form, without a browser, on the real fields of ruin and fibonacci.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { runnerImport } from "vite";
import { ROOT } from "./site.js";

const source = async (path) => (await runnerImport(join(ROOT, "xtask/web/src", path))).module;
const { Drafts } = await source("form/draft.ts");
const views = {
  ruin: await source("views/ruin/fields.ts"),
  fibonacci: await source("views/fibonacci/fields.ts"),
};
const draftsOf = ({ FIELDS, shown }) => new Drafts(FIELDS, { shown });

/** The fields on the screen after a link is opened, and some changes are made one by one. */
function after(view, link, ...changes) {
  const drafts = draftsOf(views[view]);
  return drafts.values(changes.reduce((draft, one) => drafts.changed(draft, one), drafts.of(link)));
}

test("a suggestion lasts as long as its option", () => {
  assert.equal(after("ruin", {}, { kind: "rate" }).per, "100");
  assert.equal(after("ruin", { kind: "rate" }, { ask: "forum" }, { ask: "odds" }).per, "");
  assert.equal(after("ruin", {}, { ask: "session" }, { within: "" }).within, "");
  assert.equal(after("ruin", {}, { ask: "session" }, { within: "7" }, { ask: "odds" }).within, "");
});

test("what the user gave is shared between tabs", () => {
  assert.equal(after("ruin", { within: "9" }, { ask: "session" }).within, "9");
  const edited = [{ ask: "session" }, { within: "" }, { within: "7" }, { ask: "odds" }];
  assert.equal(after("ruin", { within: "9" }, ...edited).within, "7");
  assert.equal(after("ruin", {}, { ask: "bankroll" }, { risk: "1%" }, { ask: "find" }).risk, "1%");
});

test("a field that changes its meaning does not carry over", () => {
  assert.equal(after("ruin", { bet: "10" }, { kind: "results" }).bet, "");
  assert.equal(after("ruin", { bet: "10" }, { kind: "results" }, { kind: "even" }).bet, "10");
  assert.equal(after("ruin", { kind: "rate", bet: "10" }).bet, "10");
  assert.equal(after("fibonacci", { ask: "pisano", mod: "7" }, { ask: "term" }).mod, "");
});

for (const [name, view] of Object.entries(views)) {
  test(`in ${name}, opening tabs changes no tab's question`, () => {
    let seed = 1;
    const pick = (items) => {
      seed = (seed * 48271) % 2147483647;
      return items[seed % items.length];
    };
    const drafts = draftsOf(view);
    const tabs = Object.keys(view.FIELDS.ask.options);
    let draft = drafts.of({});
    for (let round = 0; round < 500; round++) {
      // Any edit at all, and then some tabs.
      const field = pick(drafts.shown(draft));
      const choices = Object.keys(view.FIELDS[field].options ?? { "": 0, [round]: 0 });
      draft = drafts.changed(draft, { [field]: pick(choices) });
      const seen = new Map();
      for (let step = 0; step < 12; step++) {
        const values = drafts.values(draft);
        assert.deepEqual(values, seen.get(values.ask) ?? values, `round ${round}`);
        // A link, which holds only what is on the screen, asks the same.
        assert.deepEqual(drafts.values(drafts.of(values)), values);
        seen.set(values.ask, values);
        draft = drafts.changed(draft, { ask: pick(tabs.filter((tab) => tab !== values.ask)) });
      }
    }
  });
}
