// The server behind nginx, with the manual's settings. Only the ports and the host are changed.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { listenOnFreePort } from "./addresses";
import { PHONE, press, useClub } from "./harness";
import { FIRE_PHASE, logged, Scribe, VOLLEY } from "./scribe";

const club = useClub();

function settingsFromManual(port: number): string {
  const block = /```nginx\n([^]*?)```/.exec(readFileSync("docs/server.md", "utf8"))?.[1] ?? "";
  assert.match(block, /listen 80;[^]*127\.0\.0\.1:1777/);
  return block
    .replace("listen 80;", `listen 127.0.0.1:${port};`)
    .replace("club.example", "club.test")
    .replace("127.0.0.1:1777", new URL(club.address).host);
}

/** Gives its port. It keeps all its files in a folder of its own. */
async function startNginx(context: TestContext): Promise<number> {
  const probe = createServer();
  const port = await listenOnFreePort(probe);
  await once(probe.close(), "close");
  const folder = mkdtempSync(join(tmpdir(), "adjutant-nginx-"));
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${temporary.join(" ")} ${settingsFromManual(port)} }`,
  );
  const options = ["-p", folder, "-c", "nginx.conf", "-e", "error.log"];
  const nginx = spawn("/usr/sbin/nginx", options, { stdio: "inherit" });
  context.after(() => {
    nginx.kill();
    rmSync(folder, { recursive: true });
  });
  while (!(await fetch(`http://127.0.0.1:${port}/adjutant/health`).catch(() => undefined))) {
    assert.equal(nginx.exitCode, null, "nginx stopped");
    await pause(20);
  }
  return port;
}

test("a club is run under a sub-path: a large import, a join link, a write, the stream and a download", async (t) => {
  const port = await startNginx(t);
  const address = `http://club.test:${port}/adjutant`;
  await club.killServer();
  await club.startServer("--public-url", address);

  // Past nginx's own limit of 1 MB.
  const padding = `# ${"-".repeat(1000)}\n`.repeat(3000);
  const importFrom = (origin: string): Promise<Response> =>
    fetch(`http://127.0.0.1:${port}/adjutant/api/v1/games`, {
      method: "POST",
      headers: { Authorization: `Bearer ${club.ownerToken}`, Origin: origin },
      body: FIRE_PHASE.replace("The rail fence", "पानीपत की लड़ाई") + padding,
    });
  assert.equal((await importFrom(`http://other.test:${port}`)).status, 403);
  const imported = await importFrom(new URL(address).origin);
  const { id: game } = (await imported.json()) as { id: string };
  assert.equal(imported.headers.get("Location"), `/adjutant/api/v1/games/${game}`);

  const umpire = await club.openAt(`${address}#token=${club.ownerToken}`, { token: "" });
  await umpire.getByRole("link", { name: "People" }).waitFor();
  await umpire.goto(`${address}/#/games/${game}/main/setup?step=people`);
  await press(umpire, "British player");
  const link = await umpire.getByLabel("Or pass on this link").inputValue();
  assert(link.startsWith(`${address}/join#invite=`), link);

  const ann = new Scribe(await club.openAt(link, { screen: PHONE, token: "" }));
  await ann.page.getByLabel("Your name").fill("Ann");
  await press(ann.page, "Join the game");
  await ann.hasEngine();
  await ann.aim("33rd Foot", "1st Maryland");
  await ann.roll("Roll 7 d10", VOLLEY);
  await ann.log();
  assert.equal((await logged(club, game, "fire"))[0]?.author, "Ann");

  // Only the stream can tell her page of this.
  const volley = { do: "fire", unit: "23rd", target: "2md", hit: [1, 6, 7, 8] };
  await club.api(`/games/${game}/branches/main/actions`, volley);
  await ann.sees("2nd Maryland", 23);

  await umpire.goto(`${address}/#/games/${game}/main/review`);
  await press(umpire, "Report");
  const [file] = await Promise.all([umpire.waitForEvent("download"), press(umpire, "Notation")]);
  assert.equal(file.suggestedFilename(), "पानीपत-की-लड़ाई.battle".normalize());

  // nginx now answers 502, which is no fault of an entry's.
  await club.killServer();
  await ann.aim("Royal Welch", "1st Maryland");
  await ann.roll("Roll 4 d10", [1, 6, 7, 8]);
  await ann.confirm();
  await ann.page.getByText("1 entry not yet on the server").waitFor();
  assert.equal(await ann.page.getByText("502").count(), 0);
});
