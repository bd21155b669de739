/* What is drawn, and where. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { page, pageFor, press, texts, visit } from "./harness.js";
import { inspectEveryStep } from "./inspection.js";
import { box, long, pointer, tangle, traceOf } from "./made_up_traces.js";

/** @param {import("../../src/trace/html/scripts/format.js").Entry[]} variables */
const main = (...variables) => [{ name: "main", variables }];

for (const [seed, steps, size] of [
  [1, 40, 5],
  [2, 30, 12],
  [3, 42, 40],
]) {
  test(`a tangle of ${size} values is drawn without a fault`, async () => {
    await visit(pageFor(tangle(seed, steps, size)));
    const found = await page.evaluate(inspectEveryStep);
    assert.deepEqual(found.faults, []);
    assert.equal(found.steps, steps);
    assert.ok(found.arrows > steps);
  });
}

for (const [fault, style] of [
  ["overlaps", ".card { top: 0 !important }"],
  ["moved", ".card { position: static }"],
  ["crosses", ".card { padding-right: 400px }"],
  ["misses a box", ".card { translate: 0 90px }"],
]) {
  test(`the inspection can find "${fault}"`, async () => {
    await visit(pageFor(tangle(1, 10, 5)));
    await page.addStyleTag({ content: style });
    const { faults } = await page.evaluate(inspectEveryStep);
    assert.ok(faults.some((found) => found.includes(fault)));
  });
}

test("each owner has an arrowhead of its own, and a count is accounted for", async () => {
  const shared = box(1, "array", { refcount: 4, refcount_before: 1, entries: [long("0", 7)] });
  const frames = main(...["$a", "$b", "$c"].map((name) => pointer(name, shared)));
  await visit(pageFor(traceOf([{ frames, values: [shared] }])));
  const heads = await page.$$eval(".arrow .head", (all) => all.map((head) => head.outerHTML));
  assert.equal(new Set(heads).size, 3);
  assert.deepEqual(await texts(".badge.changed"), ["refcount1→4"]);
  assert.deepEqual(await texts(".remark"), ["1 count with no known owner"]);

  await visit(pageFor(traceOf([{ frames, values: [{ ...shared, holders: 4 }] }])));
  assert.deepEqual(await texts(".remark"), ["1 owner not drawn"]);
});

test("an arrow to an interned string is dotted, and a shared key has an arrow", async () => {
  const interned = box(1, "string", { flags: ["interned"] });
  const array = box(2, "array", { entries: [{ ...long('"key"', 1), key_target: 3 }] });
  const frames = main({ ...pointer("$s", interned), type_info: 6 }, pointer("$a", array));
  await visit(pageFor(traceOf([{ frames, values: [interned, array, box(3, "string")] }])));
  assert.equal(await page.getAttribute(".arrow.uncounted", "data-to"), "@1");
  assert.equal(await page.getAttribute('.arrow[data-to="@3"]', "data-from"), "@2");
  assert.deepEqual(await texts(".badge"), ["interned", "refcount1", "refcount1"]);
  assert.deepEqual(await texts(".remark"), []);
});

test("a freed value leaves a ghost for one step", async () => {
  const trace = traceOf([{ values: [box(1, "string")] }, { freed: [1] }, {}]);
  await visit(pageFor(trace), 2);
  assert.deepEqual(await texts(".card.freed .card-header"), ["string@1freed"]);
  await press("ArrowRight");
  assert.deepEqual(await texts(".card"), []);
});

test("a pointer to a value that has just been freed leads to its ghost", async () => {
  const string = box(1, "string");
  const { target: _, ...dangling } = { ...pointer("$s", string), dangling: true };
  const alive = { frames: main(pointer("$s", string)), values: [string] };
  const frames = main(dangling);
  await visit(pageFor(traceOf([alive, { frames, freed: [1] }, { frames }])), 2);
  assert.equal(await page.getAttribute(".arrow.dangling", "data-to"), "@1");
  await press("ArrowRight");
  assert.deepEqual(await texts(".arrow, .zval.dangling .value"), ["dangling"]);
});

test("an array opens, by keyboard, to its slots, chains, tombstones and spare room", async () => {
  const slots = Array.from({ length: 16 }, (_, slot) => (slot === 6 ? 2 : -1));
  const array = box(1, "array", {
    table: { layout: "hash", size: 8, used: 3, count: 2, slots },
    entries: [
      { ...long('"a"', 1), bucket: { index: 0, hash: "800000000002b606", slot: 6 } },
      { name: "", role: "tombstone", type: "undef", type_info: 0, text: "deleted" },
      { ...long("22", 2), bucket: { index: 2, hash: "16", slot: 6, next: 0 } },
    ],
  });
  await visit(pageFor(traceOf([{ frames: main(pointer("$a", array)), values: [array] }])));
  assert.deepEqual(await texts(".tombstone, .slot, .spare"), []);

  await page.focus(".opener");
  await press("Enter");
  assert.deepEqual(await texts(".slot.used"), ["6"]);
  assert.deepEqual(await texts(".row .hash"), ["…2b606", "0x16"]);
  assert.deepEqual(await texts(".row .next"), ["–", "0"]);
  assert.deepEqual(await texts(".tombstone, .spare"), ["tombstone", "5 spare"]);
  assert.equal(await page.locator(".chain.collides").count(), 2);
  assert.deepEqual((await page.evaluate(inspectEveryStep)).faults, []);

  await press("Enter");
  assert.deepEqual(await texts(".slot"), []);
});

test("the author opens the zvals, and the reader may close them", async () => {
  const frames = main({ ...long("$n", 42), bits: "000000000000002a" });
  await visit(pageFor(traceOf([{ frames, detail: ["zvals"] }])));
  assert.deepEqual(await texts(".word > *"), ["0x000000000000002a", "42", "IS_LONG 4", "no flags"]);
  await press("z");
  assert.deepEqual(await texts(".zval > *"), ["long", "42"]);
});

test("focusing a box dims the arrows that do not touch it", async () => {
  const values = [box(1, "array"), box(2, "array")];
  const frames = main(pointer("$a", values[0]), pointer("$b", values[1]));
  await visit(pageFor(traceOf([{ frames, values }])));
  await page.focus('[data-key="@1"]');
  assert.equal(await page.getAttribute(".arrow.dimmed", "data-to"), "@2");
});

test("what was left out of a large heap is said to be", async () => {
  const step = {
    frames: [{ name: "main", variables: [long("$a", 1)], more: 2 }],
    values: [box(1, "array", { refcount: 0, more: 1000 })],
    more_frames: 3,
    more_values: 4,
    more_roots: 5,
  };
  await visit(pageFor(traceOf([step])));
  assert.deepEqual(await texts(".note"), ["and 2 more", "then 3 more frames", "and 1,000 more"]);
  assert.deepEqual(await texts("#totals b, #roots"), ["and 4 more values, not drawn", "5"]);
});

test("a trace of thousands of steps draws only the step that is asked for", async () => {
  await visit(pageFor(tangle(4, 3000, 8)), 2999);
  await press("ArrowRight");
  assert.deepEqual(await texts(".current, #position"), ["Step 3,000 of 3,000", "step(2999);"]);
  assert.equal(await page.locator('.card:not(.freed, [data-kind="frame"])').count(), 8);
  assert.ok(await page.evaluate(() => document.querySelectorAll("#canvas *").length < 1000));
});

test("when a program starts afresh, the new values are laid out and scaled alone", async () => {
  const many = [1, 2, 3, 4, 5, 6, 7, 8].map((id) => box(id, "array"));
  const steps = [many, [box(9, "string")]].map((values, index) => ({
    frames: main(...values.map((value) => pointer("$v", value))),
    values,
    freed: index ? many.map(({ id }) => id) : [],
  }));
  const frame = async () =>
    (await page.locator('[data-key="frame-0"] .title').boundingBox())?.width;
  await visit(pageFor(traceOf(steps)));
  const small = await frame();
  await press("n");
  assert.ok(Number(await frame()) > Number(small));
  assert.deepEqual(await texts(".card.freed"), []);
  assert.deepEqual((await page.evaluate(inspectEveryStep)).faults, []);
});
