// Each of a Slurm user's questions, asked of what real Slurm printed.

import { answer, ask, button, expect, expectValue, find, open, recording, test, type } from "./page.js";

test("one account's paste shows the cluster's size, and why its members differ", async ({ page }) => {
  await open(page, recording("ft-one-account-among-110", "sshare-A-al.txt"));
  await expect(answer(page, "account")).toContainText("from 91st to 110th of 110");
  await expect(answer(page, "account")).toContainText("6 users show RawUsage 0");
  await expect(page.getByText(/that step is 1 ÷ 110/)).toBeVisible();
  await find(page, "ida");
  await expectValue(page, "ida", "FairShare", "0.081818");
  await expect(answer(page, "why")).toContainText("Why is ida 102nd of 110?");
  await expect(answer(page, "why")).toContainText("a trace of old usage");
});

test("one row says what is unknown, and takes the user count", async ({ page }) => {
  await open(page, recording("ft-one-account-among-110", "user-sshare-U.txt"));
  await expect(page.getByText("sshare -aUn | wc -l")).toBeVisible();
  await expectValue(page, "bo", "Rank", "?");
  await page.getByRole("group", { name: "Findings" }).getByLabel("Users in the cluster").fill("110");
  await page.keyboard.press("Enter");
  await expectValue(page, "bo", "Rank", "1");
});

test("why this number, is it good, and do labmates count", async ({ page }) => {
  await open(page, recording("ft-campus"));
  await find(page, "cho");
  await expect(answer(page, "why")).toContainText("Why is cho 10th of 14?");
  await expect(answer(page, "why").getByRole("row", { name: /science/ })).toContainText("9");
  await expect(await ask(page, "good")).toContainText("64% of the cluster’s users are ahead");
  await expect(await ask(page, "labmates")).toContainText("Others ran 100% of the usage of biology");
});

test("a job's cost and the recovery follow the half-life", async ({ page }) => {
  await open(page, recording("ft-campus"));
  await find(page, "lena");
  const forecast = await ask(page, "forecast");
  await expect(forecast).toContainText(/from 0\.643 to .* back to 0\.643 in \d+\.\d days/);
  await forecast.getByLabel("Half-life, in days").fill("0");
  await page.keyboard.press("Enter");
  await expect(forecast).toContainText("it stays there");
});

test("sprio beside the tree says whether FairShare is why a job waits", async ({ page }) => {
  const sprio = [
    "  JOBID PARTITION     USER   PRIORITY        AGE  FAIRSHARE        QOS",
    "    101 batch          ana       2342        200       2142          0",
    "    102 batch          mei      15010         10       5000      10000",
  ];
  await open(page, `${recording("ft-campus")}\n${sprio.join("\n")}`);
  await find(page, "ana");
  await expect(answer(page, "priority")).toContainText("not mainly: the widest gap is in QOS");
});

test("an edit lists winners and losers, and the commands that make it", async ({ page }) => {
  await open(page, recording("ft-tie-accounts-hidden-order"));
  await type(page, "a1", "RawShares", "2");
  await expect(answer(page, "changes").getByRole("row", { name: /a1/ })).toContainText("0.5710.857");
  const commands = await ask(page, "commands");
  await commands.getByLabel("Cluster").fill("demo");
  await page.keyboard.press("Enter");
  await expect(commands).toContainText("modify user where name=a1 cluster=demo account=a set fairshare=2");
});

test("a classic paste is told from its numbers, and can be seen under Fair Tree", async ({ page }) => {
  await open(page, recording("classic-campus", "sshare-a.txt"));
  await expect(page.locator(".lines h2")).toHaveText("Classic");
  await find(page, "lena");
  await expectValue(page, "lena", "FairShare", "0.307625");
  await expect((await ask(page, "algorithms")).getByRole("row", { name: /lena/ })).toContainText("0.6430.308");
  await button(page, "Switch to Fair Tree").click();
  await expectValue(page, "lena", "FairShare", "0.642857");
});
