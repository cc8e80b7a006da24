// A headless browser that draws in software: Firefox if BROADSIDE_FIREFOX is set, or else Chromium.
import assert from "node:assert/strict";

import { chromium, firefox } from "playwright-core";

import { TIMEOUT_MS } from "../clients/typescript/test_server.mjs";

const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"];
const SOFTWARE_GPU = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
// Without DNS, Firefox's own services can reach no host.
const FIREFOX_PREFS = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "webgl.force-enabled": true,
};

// For a screenshot in Firefox, Playwright adds the style "body {}", which the page's policy blocks.
const SCREENSHOT_STYLE_HASH = "sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=";

function launch(chromiumArgs) {
  const { BROADSIDE_CHROMIUM, BROADSIDE_FIREFOX } = process.env;
  if (!BROADSIDE_FIREFOX) {
    return chromium.launch({
      executablePath: BROADSIDE_CHROMIUM,
      args: [...QUIET, ...chromiumArgs],
    });
  }
  // This channel drives an unpatched Firefox, through WebDriver BiDi.
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: BROADSIDE_FIREFOX,
    firefoxUserPrefs: FIREFOX_PREFS,
  });
}

/**
 * The test fails if the page logs an error, opens a dialog, or asks any other host for anything.
 * Without a server, the page is blank.
 */
export async function visit(t, { port } = {}, address = "", chromiumArgs = SOFTWARE_GPU) {
  const browser = await launch(chromiumArgs);
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1000, height: 640 } });
  page.setDefaultTimeout(TIMEOUT_MS);

  const faults = [];
  const checkHost = (url) => new URL(url).host === `127.0.0.1:${port}` || faults.push(url);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => {
    const text = `${error.message}\n${error.stack}`;
    if (!text.includes(SCREENSHOT_STYLE_HASH)) faults.push(text);
  });
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("request", (request) => checkHost(request.url()));
  page.on("websocket", (socket) => checkHost(socket.url()));
  if (port) await page.goto(`http://127.0.0.1:${port}/${address}`);

  const leave = async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  };
  return { page, leave };
}

export const heading = (page, name) => page.getByRole("heading", { name }).waitFor();

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Fails if any two of the panels and the picture overlap, or if one is wider than the window. */
export async function checkLayout(page) {
  for (const width of [390, 1000]) {
    await page.setViewportSize({ width, height: 640 });
    const boxes = await page
      .locator(".view :is(.panel, .viewport):visible:not(.overlay *, .viewport *)")
      .evaluateAll((all) =>
        all.map((one) => ({ name: one.className, ...one.getBoundingClientRect().toJSON() })),
      );
    assert.ok(boxes.length >= 3);
    for (const [i, a] of boxes.entries()) {
      assert.ok(a.left >= 0 && a.right <= width, `${a.name} at ${width}`);
      for (const b of boxes.slice(0, i)) {
        const acrossPx = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const downPx = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        assert.ok(Math.min(acrossPx, downPx) < 1, `${a.name} and ${b.name} at ${width}`);
      }
    }
  }
}

/** Reads a list of figures as an object keyed by their names. */
export const figuresIn = (locator) =>
  locator
    .locator(".figures div")
    .evaluateAll((cells) =>
      Object.fromEntries(
        cells.map((cell) => [cell.firstChild.textContent, parseFloat(cell.lastChild.textContent)]),
      ),
    );

/** The share of the picture's pixels, in a band of its height, that are near to a color. */
export async function shareOfPixels(page, rgb, within, [top, bottom] = [0, 1]) {
  const { x, y, width, height } = await page.locator("#picture").boundingBox();
  const clip = {
    x: x + 0.1 * width,
    width: 0.8 * width,
    y: y + top * height,
    height: (bottom - top) * height,
  };
  const bytes = [...(await page.screenshot({ clip }))];
  const count = async ([bytes, rgb, within]) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    let near = 0;
    for (let i = 0; i < data.length; i += 4) {
      if (rgb.every((level, channel) => Math.abs(data[i + channel] - level) < within)) ++near;
    }
    return (4 * near) / data.length;
  };
  return page.evaluate(count, [bytes, rgb, within]);
}
