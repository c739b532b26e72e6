import assert from "node:assert/strict";
import { native } from "./site.js";
import {
  agrees,
  audit,
  field,
  go,
  PHONE,
  press,
  says,
  settled,
  shows,
  visit,
  warns,
} from "./visit.js";

const piles = (page) => page.locator(".pile b").allTextContents();

visit(
  "nim is played by touch, with a hint and undo",
  "#/nim",
  async (page) => {
    await says(page, "Your move.");
    await press(page, "Hint");
    // 3 ⊕ 4 ⊕ 5 = 2
    await shows(page, /take 2 from pile 1/i, ".hinted");
    await audit(page);
    const marble = page.getByRole("option", { name: "take 2 from pile 1" });
    assert.equal(await marble.getAttribute("data-takes"), "2");
    await marble.tap();
    await says(page, /The computer chose.*Your move/);
    await press(page, "Undo");
    await settled(page);
    assert.deepEqual(await piles(page), ["3", "4", "5"]);
    assert.equal(await page.evaluate(() => document.activeElement.textContent), "Undo");

    const place = () =>
      field(page, "Piles").evaluate((box) => box.getBoundingClientRect().top + scrollY);
    const before = await place();
    await field(page, "Piles").fill("3 4 5 20 20");
    await shows(page, "pile 5");
    assert.equal(await place(), before);
  },
  PHONE,
);

const RULES = {
  "Nim: take any number": "3 4 5 --rules nim",
  "Half: take up to half": "24 --rules half",
  "Take only certain amounts": "20 --rules subtract:1,3,4",
  "Kayles: knock down 1 or 2": "11 --rules kayles",
  "Dawson’s chess": "13 --rules dawson",
  "Grundy’s game: split unevenly": "12 --rules grundy",
  "Wythoff’s game: one pile or both": "7 10 --rules wythoff",
  "Any octal game": "6 9 --rules octal:0.07",
};

visit("every game of the menu is won by its hint", "#/nim", async (page) => {
  await field(page, "Opponent").selectOption("friend");
  assert.deepEqual(
    await field(page, "Game").locator("option").allTextContents(),
    Object.keys(RULES),
  );
  for (const [label, position] of Object.entries(RULES)) {
    await field(page, "Game").selectOption({ label });
    await settled(page);
    await press(page, "Hint");
    const { summary, best_move } = native(`nim-game solve ${position} --all-moves`);
    await shows(page, summary, ".hinted");
    await page.getByRole("listbox").scrollIntoViewIfNeeded();
    await page.locator(".marble:is(.taken, .cut)").first().click({ delay: 500 });
    await says(page, "Your friend’s move.");
    assert.deepEqual((await piles(page)).sort(), best_move.piles.toSorted(), label);
  }
});

visit(
  "settings keep what the player has done",
  "#/nim?opponent=friend&piles=6+2&played=4.2",
  async (page) => {
    await says(page, "Your friend’s move.");
    await field(page, "Opponent").selectOption("perfect");
    await says(page, /The computer chose.*Your move/);
    assert.deepEqual(await piles(page), ["2", "2"]);
    await field(page, "Game").selectOption("kayles");
    assert.equal(await field(page, "Piles").inputValue(), "6 2");
  },
);

visit("a double click is one move", "#/nim?opponent=friend&rules=kayles&piles=9", async (page) => {
  await says(page, "Your move.");
  // Both clicks come at one time and place, however long the first move takes to show.
  await page.evaluate(() => {
    window.clicks = [1, 2].map(() => new MouseEvent("click", { bubbles: true }));
  });
  for (const index of [0, 1]) {
    await page
      .locator(".marble")
      .first()
      .evaluate((marble, index) => marble.dispatchEvent(window.clicks[index]), index);
    await says(page, "Your friend’s move.");
  }
  assert.deepEqual(await piles(page), ["8"]);
});

visit("keys play, and keep their marble in sight", "#/nim?piles=2", async (page) => {
  await page.getByRole("listbox").focus();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Enter");
  await says(page, "You win!");

  await go(page, `#/nim?piles=${Array(30).fill(1).join("+")}`);
  await shows(page, "pile 30");
  await page.getByRole("listbox").focus();
  for (let pile = 1; pile < 30; pile++) await page.keyboard.press("ArrowDown");
  const { y, height } = await page.locator("#marble-29-0[aria-selected=true]").boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `it is at ${y}`);
});

visit("piles too large to draw are solved", "#/nim?piles=1e18+1e18", async (page) => {
  await agrees(page, "nim-game solve 1e18 1e18 --rules nim");
  await says(page, /second player/);
  await go(page, "#/nim?rules=kayles&piles=1e6");
  await agrees(page, "nim-game solve 1e6 --rules kayles");
  await shows(page, "10,000", ".notes");
  await go(page, "#/nim?rules=wythoff&piles=100,162");
  await warns(page, "100,162");
});
