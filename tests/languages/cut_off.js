// Shows a page's HTML in place of this one's, and lists the text that does not fit where it is.
async ({ html, within }) => {
  const page = new DOMParser().parseFromString(html, "text/html");
  const links = (root) => [...root.querySelectorAll("link[rel=stylesheet]")];
  const addresses = (root) => links(root).map((link) => link.getAttribute("href")).join();
  if (addresses(page) !== addresses(document)) {
    const fresh = links(page).map((link) => document.importNode(link));
    const loaded = fresh.map((link) => new Promise((done) => (link.onload = link.onerror = done)));
    document.body.replaceChildren();
    document.head.replaceChildren(...fresh);
    await Promise.all(loaded);
  }
  const root = document.documentElement;
  root.lang = page.documentElement.lang;
  root.dataset.scripted = root.dataset.still = "";
  for (const fold of page.querySelectorAll("details")) fold.open = true;
  document.body.replaceWith(page.body);
  root.getBoundingClientRect();
  await document.fonts.ready;

  // These are hidden, or are shortened by design, with the whole of them a tap away.
  const NEVER_WHOLE = ".visually-hidden, .skip, svg, select, .mark .label, .caption, .since-headlines";
  const found = [];
  if (root.scrollWidth > root.clientWidth) found.push(["scrolls sideways", "html", "the page"]);
  const range = new Range();
  const texts = document.createTreeWalker(document.querySelector(within) ?? document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement;
    if (!text.data.trim() || parent.closest(NEVER_WHOLE)) continue;
    if (!parent.checkVisibility({ visibilityProperty: true })) continue;
    range.selectNodeContents(text);
    const words = range.getBoundingClientRect();
    for (let box = parent; box !== document.body && words.width; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (style.display === "inline" || style.display === "contents") continue;
      const edges = box.getBoundingClientRect();
      if (/auto|scroll/.test(style.overflowX) || edges.width <= 1 || style.clipPath === "inset(50%)") break;
      const clips = style.overflowX !== "visible";
      const isFramed = style.borderLeftWidth !== "0px" || style.backgroundColor !== "rgba(0, 0, 0, 0)";
      const isWide = words.right > edges.right + 1.5 || words.left < edges.left - 1.5;
      const isTall = clips && words.bottom > edges.bottom + parseFloat(style.fontSize) / 2;
      if (((clips || isFramed || box.matches("a, button")) && isWide) || isTall) {
        found.push([clips ? "is cut off by" : "overflows", `${box.localName}.${[...box.classList].join(".")}`, text.data.trim()]);
        break;
      }
      if (/absolute|fixed/.test(style.position)) break;
    }
  }
  return found;
}
