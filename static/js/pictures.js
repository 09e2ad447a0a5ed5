// Draws a result as a picture. It becomes an <img> with a data address, since WeChat's long press
// saves neither a canvas nor a blob.

const WIDTH = 720;
const MARGIN = 32;
const INNER = WIDTH - 2 * MARGIN;
const SCALE = 1.5;
const HEAD = 230;
const ROW = 112;
const CARD = { width: 80, height: 112, step: 26.5 };
const FACT = 42;
const CODE = 140;
const GAP = 14;

const variable = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const heightOf = (row) => ROW + (row.cards.length ? CARD.height + GAP : 0);

function load(src) {
  return new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), { onload: () => resolve(image), onerror: reject, src });
  });
}

// An image cannot refer to another file, so each row of cards carries the sprite within it.
async function loadCards({ sprite, rows }) {
  if (!rows.some((row) => row.cards.length)) return [];
  const response = await fetch(sprite);
  const symbols = (await response.text()).replace(/^<svg/, `<svg width="${INNER * SCALE}" height="${CARD.height * SCALE}" viewBox="0 0 ${INNER} ${CARD.height}"`);
  const use = (card, index) => `<use href="#c${card}" x="${index * CARD.step}" width="${CARD.width}" height="${CARD.height}"/>`;
  const svgOf = (row) => symbols.replace(/<\/svg>\s*$/, `${row.cards.map(use).join("")}</svg>`);
  return Promise.all(rows.map((row) => load(`data:image/svg+xml,${encodeURIComponent(svgOf(row))}`)));
}

// Returns its width. Text that would be too wide is made smaller.
function write(pen, text, x, y, { size, colour, align = "left", weight = 400, most = INNER }) {
  pen.font = `${weight} ${size}px ${variable("font")}`;
  const width = pen.measureText(text).width;
  if (width > most) pen.font = `${weight} ${(size * most) / width}px ${variable("font")}`;
  Object.assign(pen, { fillStyle: variable(colour), textAlign: align, textBaseline: "middle" });
  pen.fillText(text, x, y);
  return Math.min(width, most);
}

function trace(pen, x, y, width, height, radius) {
  pen.beginPath();
  pen.moveTo(x + radius, y);
  pen.arcTo(x + width, y, x + width, y + height, radius);
  pen.arcTo(x + width, y + height, x, y + height, radius);
  pen.arcTo(x, y + height, x, y, radius);
  pen.arcTo(x, y, x + width, y, radius);
}

function linesOf(pen, facts) {
  pen.font = `24px ${variable("font")}`;
  const lines = [];
  for (const fact of facts) {
    const longer = `${lines[lines.length - 1]}  ·  ${fact}`;
    if (lines.length && pen.measureText(longer).width <= INNER) lines[lines.length - 1] = longer;
    else lines.push(fact);
  }
  return lines;
}

function drawFelt(pen, height) {
  const felt = pen.createRadialGradient(WIDTH / 2, 0, 0, WIDTH / 2, 0, height);
  ["felt-light", "felt", "felt-dark"].forEach((name, index) => felt.addColorStop(index / 2, variable(name).trim()));
  pen.fillStyle = felt;
  pen.fillRect(0, 0, WIDTH, height);
  Object.assign(pen, { strokeStyle: variable("gold-dark"), lineWidth: 2 });
  trace(pen, 10, 10, WIDTH - 20, height - 20, 18);
  pen.stroke();
}

function drawRow(pen, row, top, avatar, cards) {
  const [left, right] = [MARGIN + 20, WIDTH - MARGIN - 20];
  trace(pen, MARGIN, top, INNER, heightOf(row), 16);
  Object.assign(pen, { fillStyle: variable("panel"), strokeStyle: variable(row.is_winner ? "gold" : "line") });
  pen.fill();
  pen.stroke();
  pen.save();
  trace(pen, left, top + 16, 80, 80, 40);
  pen.clip();
  pen.drawImage(avatar, left, top + 16, 80, 80);
  pen.restore();
  const colour = row.figure.startsWith("-") ? "loss" : "win";
  const taken = write(pen, row.figure, right, top + 58, { size: 46, weight: 700, colour, align: "right", most: 240 });
  write(pen, row.name, left + 98, top + 40, { size: 32, weight: 700, colour: "text", most: right - left - 120 - taken });
  write(pen, row.note, left + 98, top + 80, { size: 23, colour: row.is_winner ? "gold" : "muted" });
  if (cards) pen.drawImage(cards, left, top + ROW - 4, INNER, CARD.height);
}

async function draw(picture) {
  const [logo, code, avatars, cards] = await Promise.all([
    load(picture.logo),
    picture.code && load(picture.code),
    Promise.all(picture.rows.map((row) => load(row.avatar))),
    loadCards(picture),
  ]);
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const facts = linesOf(pen, picture.facts);
  const body = picture.rows.reduce((sum, row) => sum + heightOf(row) + GAP, 0);
  const height = HEAD + body + facts.length * FACT + (code ? CODE + GAP : 0) + MARGIN + GAP;
  Object.assign(canvas, { width: WIDTH * SCALE, height: height * SCALE });
  pen.scale(SCALE, SCALE);
  drawFelt(pen, height);
  pen.drawImage(logo, MARGIN, MARGIN, 52, 52);
  write(pen, picture.site, MARGIN + 64, MARGIN + 27, { size: 28, weight: 700, colour: "gold", most: INNER - 64 });
  write(pen, picture.title, WIDTH / 2, 132, { size: 60, weight: 900, colour: "gold-light", align: "center" });
  write(pen, picture.subtitle, WIDTH / 2, 192, { size: 24, colour: "muted", align: "center" });
  let top = HEAD;
  picture.rows.forEach((row, index) => {
    drawRow(pen, row, top, avatars[index], cards[index]);
    top += heightOf(row) + GAP;
  });
  for (const line of facts) {
    write(pen, line, WIDTH / 2, top + FACT / 2, { size: 24, colour: "text", align: "center" });
    top += FACT;
  }
  if (code) {
    const left = WIDTH - MARGIN - CODE;
    pen.drawImage(code, left, top + GAP, CODE, CODE);
    write(pen, picture.caption, left - 20, top + GAP + CODE / 2, { size: 24, colour: "muted", align: "right" });
  }
  return canvas.toDataURL("image/jpeg", 0.9); // a PNG of the felt is several times the size
}

// Or the last hand's picture would show meanwhile.
document.addEventListener("htmx:beforeRequest", ({ detail: { elt, target } }) => {
  if (target.id === "picture" && !target.contains(elt)) target.replaceChildren();
});

document.addEventListener("htmx:load", async ({ detail: { elt: figure } }) => {
  if (!figure.matches?.(".result-picture")) return;
  const [data, image, caption, failure] = figure.children;
  try {
    image.src = caption.querySelector("a").href = await draw(JSON.parse(data.textContent));
    image.hidden = caption.hidden = false;
    await image.decode();
    figure.scrollIntoView({ block: "nearest" });
  } catch {
    failure.hidden = false;
  }
});
