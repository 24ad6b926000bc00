import { expect, test } from "vitest";
import { listAudit } from "#lib/features/audit-log/list-audit";
import { approveClosing, createRoundsFixture } from "#testing/rounds-fixture";
import { getRoundOverview } from "./get-round-overview.ts";
import { saveRoundForm, updateRound } from "./update-round.ts";

async function createFixture() {
  const fixture = await createRoundsFixture(["001"]);
  const { admin, cycleId } = fixture;
  const ref = { cycleId, key: "documents" };
  return {
    ...fixture,
    ref,
    update: (settings) => updateRound(admin, { ...ref, ...settings }),
    saveForm: (form) => saveRoundForm(admin, { ...ref, baseVersion: 1, weights: {}, briefing: "", ...form }),
    getRound: async () => (await getRoundOverview(admin, cycleId)).rounds[0],
  };
}

test("an update changes only the given fields, and never the key", async () => {
  const { update, getRound } = await createFixture();
  await update({ dueOn: "2030-02-01" });
  expect(await getRound()).toMatchObject({ name: { ko: "서류 전형", en: "Documents" }, dueOn: "2030-02-01" });
  await update({ name: "Essays" });
  expect(await getRound()).toMatchObject({ key: "documents", name: { ko: "Essays" }, dueOn: "2030-02-01" });
  await expect(update({ name: "Interviews" })).rejects.toMatchObject({ code: "roundNameTaken" });
});

test("turning blind off needs confirmation, and is audited", async () => {
  const { admin, cycleId, update, getRound } = await createFixture();
  await expect(update({ blind: false })).rejects.toMatchObject({ code: "unmaskingUnconfirmed" });
  await update({ blind: false, isUnmaskingConfirmed: true });
  expect(await getRound()).toMatchObject({ blind: false });
  const { entries } = await listAudit(admin, { cycle: cycleId }, "en");
  expect(entries[0]).toMatchObject({
    event: "Changed · Round",
    target: "Documents",
    description: "Edited the settings · Blind off",
  });
});

test("each changed form is a new version, and the loser of a concurrent edit gets the winner's", async () => {
  const { saveForm, getRound } = await createFixture();
  const forms = ["First", "Second"].map((briefing) => ({ briefing, weights: { learning: 2, integrity: 0 } }));
  const results = await Promise.all(forms.map(saveForm));
  const { form } = await getRound();
  expect(results.flatMap(({ conflict }) => conflict ?? [])).toEqual([form]);
  expect(await saveForm({ ...form, baseVersion: 2, weights: { ...form.weights, collaboration: 1 } })).toEqual({});
  expect((await getRound()).form).toMatchObject({ version: 2, weights: { learning: 2, integrity: 0 } });
  await expect(saveForm({ weights: { luck: 2 } })).rejects.toMatchObject({ code: "unknownFormCompetency" });
});

test("a closed round's settings and form are frozen", async () => {
  const { admin, ref, update, saveForm } = await createFixture();
  await approveClosing(admin, ref);
  await expect(update({ dueOn: null })).rejects.toMatchObject({ code: "roundClosed" });
  await expect(saveForm({ briefing: "Late" })).rejects.toMatchObject({ code: "roundClosed" });
});
