// Draws a page's Mermaid diagrams in its colours. One that is too wide is turned, if that helps. If it is still too
// wide it scrolls, rather than shrink its labels below 11 px.
(() => {
  const diagrams = [...document.querySelectorAll(".diagram")].map((frame) => [frame, frame.textContent]);
  if (!diagrams.length) return;
  const SMALLEST_SCALE = 0.72;
  let drawn = 0;

  async function rendered(source) {
    const { svg } = await mermaid.render(`diagram-${drawn++}`, source);
    return { svg, least: SMALLEST_SCALE * svg.match(/viewBox="\S+ \S+ (\S+)/)[1] };
  }

  const turned = (source) => source.replace(/(?<=^flowchart )\w+/, (way) => (way === "LR" ? "TD" : "LR"));

  async function draw() {
    mermaid.initialize({ startOnLoad: false, theme: document.body.dataset.mdColorScheme === "slate" ? "dark" : "default" });
    const room = document.querySelector("article").clientWidth;
    for (const [frame, source] of diagrams) {
      const asWritten = await rendered(source);
      const other = asWritten.least > room ? await rendered(turned(source)) : asWritten;
      const { svg, least } = other.least < asWritten.least ? other : asWritten;
      frame.innerHTML = svg;
      frame.firstChild.style.minWidth = `${least}px`;
    }
  }

  const script = document.createElement("script");
  script.src = new URL("vendor/mermaid.js", document.currentScript.src);
  script.onload = () => {
    new MutationObserver(draw).observe(document.body, { attributeFilter: ["data-md-color-scheme"] });
    draw();
  };
  document.head.append(script);
})();
