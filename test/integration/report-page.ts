import { execFileSync } from "node:child_process";
import type { Page } from "playwright-core";

// What a reader would notice in a report, on a screen and on paper.

/** Every piece of text that touches another or leaves its panel, and every chart that stayed blank. */
export function flawsOf(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    // Folded text has boxes too, which lie over whatever follows it.
    for (const details of document.querySelectorAll("details")) details.open = true;
    const flaws = [];
    const pieces = [];
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { parentElement: parent, textContent: text } = walker.currentNode;
      if (text.trim() === "" || parent.closest("pre")) continue;
      const range = document.createRange();
      range.selectNodeContents(walker.currentNode);
      const scrolls = parent.closest(".scroll") && getComputedStyle(parent.closest(".scroll")).overflowX === "auto";
      const panel = parent.closest("figure, section, .card, main").getBoundingClientRect();
      for (const box of range.getClientRects()) {
        pieces.push({ text, box, parent });
        if (!scrolls && (box.left < panel.left - 1 || box.right > panel.right + 1)) flaws.push(`${text} is cut`);
      }
    }
    for (const [index, { text, box, parent }] of pieces.entries()) {
      for (const { text: other, box: next, parent: nextParent } of pieces.slice(index + 1)) {
        const across = Math.min(box.right, next.right) - Math.max(box.left, next.left);
        const down = Math.min(box.bottom, next.bottom) - Math.max(box.top, next.top);
        if (parent !== nextParent && across > 0.5 && down > 2) flaws.push(`${text} overlaps ${other}`);
      }
    }
    for (const axis of document.querySelectorAll('[aria-label$="tick label"]')) {
      const labels = [...axis.children].map(({ textContent }) => textContent);
      if (new Set(labels).size < labels.length || /NaN|∞/.test(labels.join())) flaws.push(`an axis reads ${labels}`);
    }
    if (document.querySelector("[data-chart]:not(:has(svg, canvas))")) flaws.push("a chart is blank");
    if (document.documentElement.scrollWidth > innerWidth) flaws.push("the page scrolls sideways");
    return flaws;
  });
}

/** The colours of the first legend's lines, as red, green and blue. */
export function legendColors(page: Page): Promise<number[][]> {
  return page
    .locator(".legend")
    .first()
    .locator("line")
    .evaluateAll((lines) =>
      lines.map((line) => {
        const pen = document.createElement("canvas").getContext("2d");
        pen.fillStyle = getComputedStyle(line).stroke;
        pen.fillRect(0, 0, 1, 1);
        return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
      }),
    );
}

/** The colours across the middle of each tile of a map with this many columns and rows. */
export function tileColors(page: Page, columns: number, rows: number): Promise<string[][][]> {
  return page.locator("canvas.plan").evaluate(
    (canvas: HTMLCanvasElement, [columns, rows]) => {
      const side = (canvas.width - canvas.height) / (columns - rows);
      const border = (canvas.width - columns * side) / 2;
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return Array.from({ length: rows }, (_, y) =>
        Array.from({ length: columns }, (_, x) =>
          Array.from({ length: Math.floor(side) }, (_, step) => {
            const pixel = Math.floor(border + (y + 0.5) * side) * canvas.width + Math.round(border + x * side + step);
            return data.slice(4 * pixel, 4 * pixel + 3).join();
          }),
        ),
      );
    },
    [columns, rows],
  );
}

const DOTS_AN_INCH = 192;

/** The report on A4, with backgrounds left out as a browser does by default. Places are in dots on the first sheet. */
export async function printed(page: Page) {
  const input = await page.pdf({ format: "A4" });
  const poppler = (tool, ...words) => execFileSync(tool, words, { input, maxBuffer: 2 ** 28 });
  const firstSheet = ["-r", String(DOTS_AN_INCH), "-l", "1"];
  const sheet = poppler("pdftoppm", ...firstSheet, "-");
  const [header, width] = /^P6\s(\d+)\s\d+\s255\s/.exec(sheet.toString("latin1", 0, 32));
  const boxes = String(poppler("pdftotext", ...firstSheet, "-bbox", "-", "-"));
  return {
    text: String(poppler("pdftotext", "-raw", "-", "-")),
    words: [...boxes.matchAll(/xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</g)].map(
      ([, left, top, right, bottom, text]) => ({ text, left: +left, right: +right, middle: (+top + +bottom) / 2 }),
    ),
    colorAt(x, y) {
      const start = header.length + 3 * (Math.round(y) * Number(width) + Math.round(x));
      return [...sheet.subarray(start, start + 3)];
    },
  };
}
