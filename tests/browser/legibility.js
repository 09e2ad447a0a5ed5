// Lists what would make a page hard to read as it now stands. See legibility.py.
({ within, mainButton }) => {
  const root = document.documentElement;
  const leastPx = root.classList.contains("large-text") ? 18 : 14;
  const faults = new Set();
  const nameOf = (element) => element.localName + (element.id ? `#${element.id}` : [...element.classList].map((name) => `.${name}`).join(""));
  const report = (fault, element, words = element.textContent) => faults.add(`${fault}: ${nameOf(element)} "${words.trim().slice(0, 24)}"`);
  const cached = (find, known = new Map()) => (key) => (known.has(key) ? known : known.set(key, find(key))).get(key);
  const lineage = cached((element) => (element ? [element, ...lineage(element.parentElement)] : []));
  const edgeOf = cached((element) => element.getBoundingClientRect());
  // Each reading of a computed style is dear, and most are of the same few ancestors.
  const styleOf = cached((element) => {
    const style = getComputedStyle(element);
    const read = cached((name) => style[name]);
    return new Proxy({}, { get: (_, name) => read(name) });
  });

  function isSeen(element) {
    const box = lineage(element).find((each) => styleOf(each).display !== "contents");
    return box.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && !element.closest(".visually-hidden, .skip-link, option");
  }

  function* texts() {
    const range = document.createRange(); // one, since the page must keep each up to date
    for (const part of document.querySelectorAll(within)) {
      const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) {
        const { data: words, parentElement: element } = walker.currentNode;
        if (!words.trim() || !isSeen(element)) continue;
        range.selectNode(walker.currentNode);
        // A font's box is taller than its letters, so only the middle of each line counts.
        const lines = [...range.getClientRects()].filter(({ width }) => width > 1)
          .map(({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 4, bottom: bottom - height / 4 }));
        if (lines.length) yield { words, element, lines };
      }
    }
  }

  function checkSize(element, words) {
    const scale = element.getScreenCTM?.()?.a ?? 1;
    const px = parseFloat(styleOf(element).fontSize) * scale;
    if (px < leastPx - 0.05) report(`${px.toFixed(1)} px`, element, words);
  }

  // Text must lie within the screen, and within whatever clips it or is drawn round it.
  // Gives false if it is somewhere that scrolls or shortens it on purpose.
  function checkFit({ words, element, lines }) {
    let isInFlow = true;
    for (const box of lineage(element).slice(0, -2)) {
      const style = styleOf(box);
      if (style.textOverflow === "ellipsis" && box.matches(".nickname")) return false;
      if (/auto|scroll/.test(style.overflow)) return false;
      const isFramed = isInFlow && parseFloat(style.borderLeftWidth) > 0 && parseFloat(style.borderRightWidth) > 0;
      if (style.display !== "inline" && (style.overflow !== "visible" || isFramed)) {
        const edge = edgeOf(box);
        const isOut = (line) => line.left < edge.left - 1 || line.right > edge.right + 1 || line.top < edge.top - 1 || line.bottom > edge.bottom + 1;
        if (lines.some(isOut)) report(`cut off by ${nameOf(box)}`, element, words);
      }
      isInFlow &&= !/absolute|fixed/.test(style.position);
    }
    if (lines.some(({ left, right }) => left < -1 || right > root.clientWidth + 1)) report("off the screen", element, words);
    return true;
  }

  function checkOverlaps(all) {
    const layerOf = cached((element) => lineage(element).find((each) => each.localName === "dialog" || /fixed|sticky/.test(styleOf(each).position)));
    const lines = all.flatMap((text) => text.lines.map((line) => ({ ...line, text, layer: layerOf(text.element) })));
    lines.sort((a, b) => a.top - b.top);
    lines.forEach((a, index) => {
      for (let next = index + 1; lines[next]?.top < a.bottom; next++) {
        const b = lines[next];
        if (a.text !== b.text && a.layer === b.layer && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2) {
          report(`overlaps "${b.text.words.trim().slice(0, 24)}"`, a.text.element, a.text.words);
        }
      }
    });
  }

  const coloursIn = (value) => (value.match(/rgba?\([^)]+\)/g) ?? []).map((colour) => [...colour.match(/[\d.]+/g).map(Number), 1].slice(0, 4));
  const over = (top, below) => [0, 1, 2].map((i) => top[i] * top[3] + below[i] * (1 - top[3]));
  const linear = (value) => (value <= 10 ? value / 3294 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05;

  // Every colour that may lie behind an element: axe-core gives up at a gradient.
  const grounds = cached((element) => {
    if (!element) return [[255, 255, 255]];
    const [plain] = coloursIn(styleOf(element).backgroundColor);
    const stops = coloursIn(styleOf(element).backgroundImage);
    if (stops.length && stops.every((stop) => stop[3] === 1)) return stops;
    const below = plain[3] === 1 ? [plain] : grounds(element.parentElement).map((ground) => over(plain, ground));
    return stops.length ? stops.flatMap((stop) => below.map((ground) => over(stop, ground))) : below;
  });

  function checkContrast({ words, element }) {
    if (element.closest(":disabled, svg")) return;
    const style = styleOf(element);
    const [ink] = coloursIn(style.color);
    const ratio = Math.min(...grounds(element).map((ground) => {
      const both = [luminance(over(ink, ground)), luminance(ground)];
      return Math.max(...both) / Math.min(...both);
    }));
    const isLarge = parseFloat(style.fontSize) >= (style.fontWeight >= 700 ? 18.66 : 24);
    if (ratio < (isLarge ? 3 : 4.5)) report(`contrast ${ratio.toFixed(1)}`, element, words);
  }

  function checkMainButton() {
    const button = [...document.querySelectorAll(mainButton)].find(isSeen);
    if (!button) return faults.add(`no main button: ${mainButton}`);
    const { left, top, width, height } = button.getBoundingClientRect();
    const isReached = (y) => button.contains(document.elementFromPoint(left + width / 2, y));
    if (!isReached(top + 2) || !isReached(top + height - 2)) report(`out of sight at ${Math.round(top + height)} px`, button);
  }

  // A main button that is still fading in would not be found.
  const aroundMain = mainButton ? [...document.querySelectorAll(mainButton)].flatMap(lineage) : [];
  for (const animation of aroundMain.flatMap((element) => element.getAnimations())) {
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
  scrollTo(0, 0);
  if (root.scrollWidth > root.clientWidth) faults.add(`scrolls sideways to ${root.scrollWidth} px`);
  const all = [...texts()];
  for (const text of all) {
    checkSize(text.element, text.words);
    checkContrast(text);
    if (/^[+-]?[\d,.]+%?$/.test(text.words.trim()) && text.lines.length > 1) report("broken in two", text.element, text.words);
  }
  for (const field of document.querySelectorAll(`:is(${within}) :is(select, textarea, input:not([type=checkbox], [type=radio], [type=range]))`)) {
    if (isSeen(field)) checkSize(field, field.name);
  }
  checkOverlaps(all.filter(checkFit));
  if (mainButton) checkMainButton();
  return [...faults];
}
