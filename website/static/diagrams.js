// Draws a page's Mermaid diagrams in its colours. A phone scrolls a wide one, rather than shrink its labels below 11 px.
(() => {
  const diagrams = [...document.querySelectorAll(".diagram")].map((frame) => [frame, frame.textContent]);
  if (!diagrams.length) return;
  let drawn = 0;

  async function draw() {
    mermaid.initialize({ startOnLoad: false, theme: document.body.dataset.mdColorScheme === "slate" ? "dark" : "default" });
    for (const [frame, source] of diagrams) {
      frame.innerHTML = (await mermaid.render(`diagram-${drawn++}`, source)).svg;
      frame.firstChild.style.minWidth = `${0.72 * frame.firstChild.viewBox.baseVal.width}px`;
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
