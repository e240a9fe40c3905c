// A JupyterLab extension that imports nothing, and so needs no build step.
(() => {
  const HOME = "course-home.md";
  const SMALLEST_SCALE = 0.72; // of a diagram's 16 px labels; a narrower window scrolls it sideways

  function activate(app) {
    // The server draws the home page anew each time that it is read. Read it whenever it comes into view.
    const refresh = () => {
      const context = app.shell.currentWidget?.context;
      if (context?.path === HOME && context.isReady && !context.model.dirty) context.revert();
    };
    app.shell.currentChanged.connect(refresh);
    window.addEventListener("focus", refresh);

    // A link to #follow-N chooses route N. The server takes a save to this path as that choice.
    const follow = async (event) => {
      const link = event.target.closest?.('.jp-MarkdownViewer a[href^="#follow-"]');
      if (!link) return;
      event.preventDefault();
      event.stopPropagation();
      const viewer = link.closest(".jp-RenderedMarkdown");
      const content = link.getAttribute("href").replace("#follow-", "");
      try {
        await app.serviceManager.contents.save("course-home.route", { type: "file", format: "text", content });
      } catch (error) {
        return app.commands.execute("apputils:notify", { message: error.message, type: "error" });
      }
      refresh();
      viewer.querySelector("h1").scrollIntoView();
    };
    document.addEventListener("click", follow, true);

    const keepReadable = ({ target }) => {
      const diagram = target.closest?.(".jp-RenderedMermaid");
      if (!diagram) return;
      target.style.minWidth = `${SMALLEST_SCALE * target.getAttribute("width")}px`;
      diagram.style.overflowX = "auto";
    };
    document.addEventListener("load", keepReadable, true);
  }

  const extension = { __esModule: true, default: { id: "hooklab:plugin", autoStart: true, activate } };
  (window._JUPYTERLAB ??= {}).hooklab = { init() {}, get: async () => () => extension };
})();
