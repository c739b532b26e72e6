import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import {
  agrees,
  audit,
  download,
  drop,
  field,
  figure,
  PHONE,
  press,
  says,
  settled,
  shows,
  tab,
  tourTabs,
  visit,
  warns,
} from "./visit.js";

const [GOOD, BAD] = ["4111111111111111", "4111111111111112"];
const folder = mkdtempSync(join(tmpdir(), "heptad-"));
after(() => rmSync(folder, { recursive: true }));

/** Drops files on the page, and saves them for the native program. */
async function dropAndSave(page, ...files) {
  for (const [name, text] of files) writeFileSync(join(folder, name), text);
  await drop(page, ...files);
}

const EXAMPLES = {
  "A test card": "'4111 1111 1111 1111' --kind card",
  "Two digits swapped": "'4358 9759'",
  "Spoilt by Excel": "4.11111E+15 --kind card",
  "An ISIN": "US0378331005 --kind isin",
};

visit("every example, and from it every tab and back", "#/luhn", async (page) => {
  assert.deepEqual(
    await page.locator(".aside .examples button").allTextContents(),
    Object.keys(EXAMPLES),
  );
  for (const [name, command] of Object.entries(EXAMPLES)) {
    await press(page, name);
    await agrees(page, `luhn check ${command} --explain`);
    await tourTabs(page, (name) =>
      says(page, name === "Check a file" ? "Choose a file" : "check digit is"),
    );
  }
});

visit(
  "luhn shows its sums, and keeps numbers to itself",
  "#/luhn",
  async (page) => {
    await says(page, "is valid");
    await field(page, "Number").fill("7992 7398 731");
    await says(page, "is invalid");
    await audit(page);
    await press(page, /7992.?7398.?713/);
    assert.equal(await figure(page, "Total"), "70");
    const stored = await page.evaluate(() => [
      location.hash,
      JSON.stringify(history.state.draft),
      JSON.stringify([localStorage, sessionStorage]),
      document.cookie,
    ]);
    assert.doesNotMatch(stored.join(), /\d/);
    await tab(page, "Find a check digit");
    await says(page, "check digit is 5");
  },
  PHONE,
);

visit("a file dropped on any tab gives back its bad rows", "#/luhn", async (page) => {
  await settled(page);
  await dropAndSave(page, ["-<i>März.csv", `Name;Card\nZoë;${GOOD}\n<b>Al</b>;${BAD}\n`]);
  await agrees(page, "luhn file -- '-<i>März.csv'", { cwd: folder });
  assert.deepEqual([await figure(page, "Valid"), await figure(page, "Invalid")], ["1", "1"]);
  await audit(page);
  const rows = await download(page, "The bad rows");
  assert.match(rows, /<b>Al<\/b>.4111111111111112/);
  assert.doesNotMatch(rows, /Zoë/);
  assert.equal(new URL(page.url()).hash, "#/luhn?ask=file");

  await page.reload();
  await says(page, "Choose a file");
  await press(page, "Try an example file");
  assert.deepEqual([await figure(page, "Invalid"), await figure(page, "Malformed")], ["1", "1"]);
});

visit("every file and every column is checked", "#/luhn?ask=file", async (page) => {
  await says(page, "Choose a file");
  const table = (backup) => `Name,Card,Backup\nAda,${GOOD},${GOOD}\nBen,${GOOD},${backup}\n`;
  await dropAndSave(page, ["a.csv", table(GOOD)], ["b.csv", table(BAD)]);
  await field(page, "Column").fill("2,3");
  await agrees(page, "luhn file a.csv b.csv --column 2 --column 3", { cwd: folder });
  await shows(page, /b\.csv.*line 3.*Backup/i, "td");

  // Two files of one name are two files.
  await drop(page, ["a.txt", `${BAD}\n${BAD}\n`], ["a.txt", `${GOOD}\n`]);
  assert.deepEqual([await figure(page, "Valid"), await figure(page, "Invalid")], ["1", "2"]);
});

visit(
  "a file that is not wholly checked shows its report and its error",
  "#/luhn?ask=file",
  async (page) => {
    await says(page, "Choose a file");
    await drop(page, ["a.csv", `Card\n${GOOD}\n`], ["empty.csv", ""]);
    await warns(page, /\w/);
    await shows(page, "empty.csv", ".answers");
    assert.equal(await figure(page, "Valid"), "1");
    assert.equal(await page.getByRole("button", { name: "The good rows" }).count(), 0);
  },
);

visit("a file that has changed is asked for again", "#/luhn?ask=file", async (page) => {
  const path = join(folder, "changing.txt");
  writeFileSync(path, `${GOOD}\n`);
  await page.locator("input[type=file]").setInputFiles(path);
  assert.equal(await figure(page, "Valid"), "1");
  rmSync(path);
  await field(page, "Duplicates").selectOption("fail");
  await warns(page, /changing\.txt.*choose the file again/);
});

visit(
  "the old file's buttons do nothing while a new one is checked",
  "#/luhn?ask=file",
  async (page) => {
    await says(page, "Choose a file");
    await drop(page, ["old.txt", `${GOOD}\n${BAD}\n`]);
    await shows(page, "The bad rows");
    const asked = await page.evaluate(async () => {
      // The next job is taken, and never answered.
      const jobs = [];
      Worker.prototype.postMessage = ({ job }) => jobs.push(Object.keys(job.files));
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["18\n"], "new.txt"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
      while (jobs.length === 0) await new Promise(requestAnimationFrame);
      document.querySelector(".answer .stack button.primary").click();
      await new Promise((resolve) => setTimeout(resolve, 200));
      return jobs;
    });
    assert.deepEqual(asked, [["new.txt"]]);
  },
);
