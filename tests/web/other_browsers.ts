// WebKit and Firefox, behind the few things that a test asks of both.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

import puppeteer from "puppeteer-core";
import { Builder, By, Capabilities, error as errors } from "selenium-webdriver";

import { TIMEOUT } from "./harness";

export interface OtherBrowser {
  visit: (address: string) => Promise<unknown>;
  /** Says false if nothing that the XPath finds can be clicked just now. */
  click: (xpath: string) => Promise<boolean>;
  evaluate: (expression: string) => Promise<unknown>;
  close: () => Promise<void>;
}

const POLL_DELAY = 100;
const WINDOW = { width: 1200, height: 900 };

/** Firefox would otherwise look for updates, block lists and captive portals. */
const NO_BACKGROUND_NETWORKING = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
  "browser.region.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "extensions.systemAddon.update.enabled": false,
};

export async function until(what: string, holds: () => Promise<unknown>): Promise<void> {
  const deadline = Date.now() + TIMEOUT;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, POLL_DELAY));
  }
}

export async function startFirefox(): Promise<OtherBrowser> {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: "/usr/bin/firefox-esr",
    extraPrefsFirefox: NO_BACKGROUND_NETWORKING,
    defaultViewport: WINDOW,
    timeout: 2 * TIMEOUT,
  });
  const page = await browser.newPage();
  return {
    visit: (address) => page.goto(address, { timeout: TIMEOUT }),
    async click(xpath) {
      const element = await page.$(`xpath/${xpath}`);
      await element?.click();
      return !!element;
    },
    evaluate: (expression) => page.evaluate(expression),
    close: () => browser.close(),
  };
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Debian's MiniBrowser, which asks the network for nothing of its own. It needs a display. */
export async function startWebKit(): Promise<OtherBrowser> {
  const port = await freePort();
  const server = `http://127.0.0.1:${port}`;
  const group = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
    env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1" },
  });
  await once(group, "spawn");
  const stop = (): void => void (group.pid && process.kill(-group.pid));

  try {
    await until("WebKit's driver", () => fetch(`${server}/status`).catch(() => false));
    const driver = await new Builder()
      .usingServer(server)
      .withCapabilities(new Capabilities({ browserName: "MiniBrowser" }))
      .build();
    await driver.manage().window().setRect(WINDOW);
    return {
      visit: (address) => driver.get(address),
      async click(xpath) {
        const [element] = await driver.findElements(By.xpath(xpath));
        try {
          await element?.click();
        } catch (thrown) {
          if (thrown instanceof errors.StaleElementReferenceError) return false;
          throw thrown;
        }
        return !!element;
      },
      evaluate: (expression) => driver.executeScript(`return ${expression}`),
      close: () => driver.quit().finally(stop),
    };
  } catch (thrown) {
    stop();
    throw thrown;
  }
}
