// Opens pages in the installed Firefox, which Playwright cannot drive, over WebDriver BiDi.

const assert = require("node:assert/strict");
const puppeteer = require("puppeteer-core");
const { findFirefox } = require("../programs");

/** Firefox's own calls home, beyond those that Puppeteer turns off. The tests' servers need no name looked up. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "services.settings.server": "data:,",
};

/** Starts Firefox for the length of a test, which fails if a script throws. */
async function openFirefox(test, preferences = {}) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findFirefox(),
    defaultViewport: { width: 1360, height: 900 },
    timeout: 120_000,
    extraPrefsFirefox: {
      ...OFFLINE,
      // Puppeteer would let all files share an origin, as no reader's Firefox does.
      "security.fileuri.strict_origin_policy": true,
      ...preferences,
    },
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
  });
  const faults = [];
  test.after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });
  const page = await browser.newPage();
  page.on("pageerror", (fault) => faults.push(fault.message));
  return page;
}

module.exports = { openFirefox };
